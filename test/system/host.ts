import { once } from 'node:events';
import { execa } from 'execa';
import { cliPath } from '../support/lab.js';

/** Another machine on the same file system: namespaces give it its own name, network and processes. */
export class Host {
  static async start(name, lab) {
    const script = 'hostname "$0" && ip link set lo up && echo up && cat; exit';
    const namespaces = ['--net', '--uts', '--pid', '--fork', '--mount-proc', '--kill-child'];
    const holder = execa('unshare', [...namespaces, 'sh', '-c', script, name]);
    await Promise.race([once(holder.stdout, 'data'), holder]);
    return Object.assign(new Host(), { name, lab, holder });
  }

  /** Never rejects. */
  run(argv, env = {}) {
    const own = `/proc/${this.holder.pid}/ns`;
    const enter = [`--net=${own}/net`, `--uts=${own}/uts`, `--mount=${own}/mnt`, `--pid=${own}/pid_for_children`];
    return execa('nsenter', [...enter, ...argv], { reject: false, extendEnv: false, env: { ...this.lab.env, ...env } });
  }

  cli(args, env) {
    return this.run([process.execPath, cliPath, ...args], env);
  }

  async json(...args) {
    const { stdout, stderr } = await this.cli([...args, '--json']);
    const answer = JSON.parse(stdout);
    if (answer.error !== undefined) throw new Error(`longhaul ${args.join(' ')} on ${this.name}: ${stderr}`);
    return answer;
  }

  async ip(line) {
    const { failed, stderr } = await this.run(['ip', ...line.split(' ')]);
    if (failed) throw new Error(`ip ${line} on ${this.name}: ${stderr}`);
  }

  /** Runs a cable to `hub`, which becomes its way to everywhere. */
  async connectTo(hub, subnet) {
    await execa(
      'ip',
      `link add ${this.name} netns ${hub.holder.pid} type veth peer name uplink netns ${this.holder.pid}`.split(' '),
    );
    await hub.ip(`address add ${subnet}.1/24 dev ${this.name}`);
    await hub.ip(`link set ${this.name} up`);
    await this.ip(`address add ${subnet}.2/24 dev uplink`);
    await this.ip('link set uplink up');
    await this.ip(`route add default via ${subnet}.1`);
  }

  /** Every process of the host dies at once. */
  async powerOff() {
    this.holder.stdin.end();
    await this.holder;
  }
}
