import { existsSync } from 'node:fs';
import type { KubernetesSettings } from '../../../domain/spec/backend.js';
import { hashText } from '../../../store/digests/hash.js';
import { readRecord, recordOnce } from '../../../store/files.js';
import { Refusal, type BackendContext } from '../backend.js';
import { CallError, Scheduler } from '../scheduler/scheduler.js';

interface Place {
  /** Inside a pod there is none. */
  context?: string;
  namespace?: string;
}

interface KubeConfig {
  contexts: [{ name: string; context: { namespace?: string } }];
  clusters?: [{ cluster: { server?: string } }];
}

const serviceAccountToken = '/var/run/secrets/kubernetes.io/serviceaccount/token';

/** Speaks to one namespace of one cluster. */
export abstract class Kubectl extends Scheduler {
  readonly programs = ['kubectl'];
  private readonly asked: Place;
  private place?: Place;

  constructor(settings: KubernetesSettings, context: BackendContext) {
    super(settings, context);
    this.asked = { context: settings.context, namespace: settings.namespace };
  }

  protected async kubectl(args: readonly string[], input?: string): Promise<string> {
    return this.call('kubectl', [...flagsOf((this.place ??= await this.pinPlace())), ...args], { input });
  }

  protected async queryCluster(args: readonly string[], since?: number): Promise<string> {
    return this.query('kubectl', [...flagsOf((this.place ??= await this.pinPlace())), ...args], since);
  }

  /** After a `kubectl config use-context`, a run that followed it would find all of its jobs gone. */
  private async pinPlace(): Promise<Place> {
    const path = this.context.run.path(`kubernetes-${hashText(JSON.stringify(this.asked)).slice(0, 10)}.json`);
    return readRecord<Place>(path) ?? recordOnce(path, await this.currentPlace());
  }

  /** Reads files only. With no cluster in them, any other command would try localhost:8080. */
  private async currentPlace(): Promise<Place> {
    const { context, namespace } = this.asked;
    let complaint = 'the context names no server';
    try {
      const view = await this.call('kubectl', [...flagsOf({ context }), 'config', 'view', '--minify', '--output=json']);
      const { contexts, clusters } = JSON.parse(view) as KubeConfig;
      if (clusters?.[0].cluster.server)
        return { context: contexts[0].name, namespace: namespace ?? contexts[0].context.namespace ?? 'default' };
    } catch (error) {
      if (!(error instanceof CallError && error.wasAnswered)) throw error;
      complaint = error.message;
    }
    const isInPod = this.environment.KUBERNETES_SERVICE_HOST !== undefined && existsSync(serviceAccountToken);
    if (isInPod && context === undefined) return { namespace };
    throw new Refusal(
      `kubectl has no usable kubeconfig (${complaint})`,
      'Set KUBECONFIG, or backend.context to one that "kubectl config get-contexts" lists, and start the run anew.',
    );
  }
}

function flagsOf(place: Place): string[] {
  return Object.entries(place).flatMap(([flag, value]) => (value === undefined ? [] : `--${flag}=${value}`));
}
