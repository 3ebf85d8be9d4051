#!/usr/bin/env bash
# A real one-node Kubernetes for tests. Needs root, Debian 12, cgroup v1 and micromamba.
# Pods have no network, and nothing can be pulled: they run $LAB_JOB_IMAGE.
# Keep LAB_DIR and hostPath volumes out of /run, /var/lib and /var/log, which the node replaces.
set -euo pipefail

self=$(realpath "$0")
dir=$(realpath -m "${LAB_DIR:-${TMPDIR:-/tmp}/cluster-lab}/kubernetes")
tools=${LAB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/cluster-lab}/k8s
api_port=${LAB_KUBE_PORT:-16443}
image=localhost/busybox:lab
# Unless all of the host's hierarchies are here, containerd never reports OOMKilled.
controllers=(cpu cpuacct cpuset memory devices freezer blkio pids name=systemd)
cert=$dir/cert.pem key=$dir/key.pem socket=$dir/containerd.sock

export KUBECONFIG=$dir/kubeconfig KUBECACHEDIR=$dir/cache
export PATH=$tools/bin:$tools/debian/usr/bin:$tools/debian/usr/sbin:$tools/debian/bin:$PATH

die() { echo "kubernetes.sh: $*" >&2; exit 1; }

running() { [[ -s $dir/pid ]] && grep -qsaF "$dir" "/proc/$(<"$dir/pid")/cmdline"; }

await() {
  local deadline=$((SECONDS + 120))
  until "$@" &>/dev/null; do
    [[ $$ == 1 ]] || running || die "the cluster stopped; see $dir/log"
    ((SECONDS < deadline)) || die "timed out on '$*'; see $dir/log"
    sleep 0.5
  done
}

install_tools() {
  [[ -x $tools/bin/kubelet ]] || micromamba create -qy -p "$tools" --override-channels -c conda-forge \
    kubernetes-{server,node,client}=1.34 etcd=3.4
  [[ -d $tools/debian ]] && return
  # Unpacked rather than installed, so the host gains no containerd service.
  mkdir -p "$tools/debs"
  (
    cd "$tools/debs"
    fetch() { apt-get -qq download containerd runc busybox-static; }
    fetch || { apt-get -qq update && fetch; }
    for deb in *.deb; do dpkg -x "$deb" root; done
  )
  mv "$tools/debs/root" "$tools/debian"
  rm -r "$tools/debs"
}

build_image() {
  local work=$dir/image busybox=$tools/debian/bin/busybox applet digest
  rm -rf "$work"
  install -D "$busybox" "$work/root/bin/busybox"
  install -dm 1777 "$work/root/tmp"
  for applet in $("$busybox" --list | grep -vx busybox); do ln -s busybox "$work/root/bin/$applet"; done
  tar -cf "$work/layer.tar" -C "$work/root" --sort=name --mtime=@0 bin tmp
  read -r digest _ < <(sha256sum "$work/layer.tar")
  # The default command lets the same image serve as the pause container.
  cat >"$work/config.json" <<JSON
{"architecture": "$(dpkg --print-architecture)", "os": "linux",
 "config": {"Env": ["PATH=/bin"], "Cmd": ["sleep", "inf"]},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:$digest"]}}
JSON
  echo "[{\"Config\": \"config.json\", \"RepoTags\": [\"$image\"], \"Layers\": [\"layer.tar\"]}]" >"$work/manifest.json"
  tar -cf "$dir/image.tar" -C "$work" manifest.json config.json layer.tar
  rm -r "$work"
}

write_config() {
  # One self-signed certificate is the authority, every server and the administrator.
  [[ -s $cert ]] || openssl req -x509 -newkey rsa:2048 -nodes -days 3650 -keyout "$key" -out "$cert" \
    -subj /O=system:masters/CN=lab -addext subjectAltName=IP:127.0.0.1,DNS:localhost 2>/dev/null

  cat >"$KUBECONFIG" <<YAML
apiVersion: v1
kind: Config
current-context: lab
contexts: [{name: lab, context: {cluster: lab, user: lab}}]
clusters: [{name: lab, cluster: {server: "https://127.0.0.1:$api_port", certificate-authority: "$cert"}}]
users: [{name: lab, user: {client-certificate: "$cert", client-key: "$key"}}]
YAML

  cat >"$dir/kubelet.yaml" <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
address: 127.0.0.1
port: $((api_port + 1))
healthzPort: 0
tlsCertFile: "$cert"
tlsPrivateKeyFile: "$key"
authentication: {x509: {clientCAFile: "$cert"}}
containerRuntimeEndpoint: "unix://$socket"
volumePluginDir: /var/lib/kubelet/volume-plugins
resolvConf: ""
makeIPTablesUtilChains: false
protectKernelDefaults: true
failSwapOn: false
oomScoreAdj: 0
evictionHard: {nodefs.available: "0%"}
imageGCHighThresholdPercent: 100
YAML

  cat >"$dir/containerd.toml" <<TOML
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt", "io.containerd.snapshotter.v1.aufs"]
grpc.address = "$socket"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "$image"
restrict_oom_score_adj = true
disable_apparmor = true
cni = {bin_dir = "$dir/cni", conf_dir = "$dir/cni"}
TOML

  # containerd insists on a network plugin that reports an address; this one only raises lo.
  echo '{"cniVersion": "0.3.1", "name": "none", "type": "loopback"}' >"$dir/cni/none.conf"
  cat >"$dir/cni/loopback" <<'SH'
#!/bin/sh
[ "$CNI_COMMAND" = ADD ] || exit 0
nsenter --net="$CNI_NETNS" busybox ip link set lo up
echo '{"cniVersion": "0.3.1", "ips": [{"version": "4", "address": "127.0.0.1/8"}]}'
SH
  chmod +x "$dir/cni/loopback"
}

# Nested below the caller's cgroups, so whatever limits the caller also limits the pods.
enter_cgroups() {
  local controller parent
  for controller in "${controllers[@]}"; do
    parent=/sys/fs/cgroup/${controller#name=}$(awk -F: -v c="$controller" '$2 == c {print $3}' /proc/self/cgroup)
    mkdir "$parent/cluster-lab-$api_port"
    echo "$parent/cluster-lab-$api_port" >>"$dir/cgroups"
    if [[ $controller == cpuset ]]; then cp "$parent"/cpuset.{cpus,mems} "$parent/cluster-lab-$api_port"; fi
    echo "$BASHPID" >"$parent/cluster-lab-$api_port/cgroup.procs"
  done
}

isolate() {
  local controller setting
  # kubelet and containerd have paths below these three compiled in.
  mount -t tmpfs tmpfs /run
  mount --bind "$dir/lib" /var/lib
  mount --bind "$dir/log" /var/log
  mount --bind /dev/null /dev/kmsg
  umount -R /sys/fs/cgroup
  mount -t tmpfs tmpfs /sys/fs/cgroup
  for controller in "${controllers[@]}"; do
    mount --mkdir -t cgroup -o "$controller" cgroup "/sys/fs/cgroup/${controller#name=}"
  done
  # kubelet demands these machine-wide settings; show it files instead of changing the host.
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    echo "${setting#*=}" >"/run/${setting//\//.}"
    mount --bind "/run/${setting//\//.}" "/proc/sys/${setting%=*}"
  done
  mount --make-rshared /
}

start() { "${@:2}" &>"$dir/log/$1.log" & }

# Process 1 of the cluster's namespaces: its end takes every daemon, pod and mount with it.
node_init() {
  [[ $$ == 1 ]] || die "use 'up'"
  isolate
  cd "$dir"
  start etcd etcd --data-dir /var/lib/etcd --listen-client-urls unix://etcd:0 --advertise-client-urls unix://etcd:0 \
    --listen-peer-urls unix://etcd:1
  # With an etcd this old the watch cache cannot tell that it is current, and watches time out.
  start apiserver kube-apiserver --etcd-servers "unix://$dir/etcd:0" --authorization-mode RBAC \
    --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "$api_port" \
    --watch-cache=false --endpoint-reconciler-type none --service-cluster-ip-range 10.96.0.0/24 \
    --tls-cert-file "$cert" --tls-private-key-file "$key" --client-ca-file "$cert" \
    --kubelet-client-certificate "$cert" --kubelet-client-key "$key" --kubelet-preferred-address-types Hostname \
    --service-account-issuer lab --service-account-key-file "$cert" --service-account-signing-key-file "$key"
  # An empty network namespace rules out image pulls, at the price of `kubectl exec`.
  start containerd unshare --net sh -c 'busybox ip link set lo up && exec containerd --config containerd.toml'
  await ctr -a "$socket" -n k8s.io images import image.tar
  await kubectl get --raw /readyz
  start controller-manager kube-controller-manager --kubeconfig "$KUBECONFIG" --secure-port 0 --leader-elect=false \
    --root-ca-file "$cert" --flex-volume-plugin-dir /var/lib/kubelet/volume-plugins
  start scheduler kube-scheduler --kubeconfig "$KUBECONFIG" --secure-port 0 --leader-elect=false
  start kubelet kubelet --kubeconfig "$KUBECONFIG" --config kubelet.yaml --hostname-override localhost
  wait -n
}

schedulable() {
  kubectl --server "https://127.0.0.1:$((api_port + 1))" get --raw /healthz &&
    kubectl get serviceaccount/default configmap/kube-root-ca.crt &&
    [[ $(kubectl get node localhost -o 'jsonpath={.spec.taints}{.status.conditions[?(@.type=="Ready")].status}') == True ]]
}

up() {
  ((EUID == 0)) || die "must run as root"
  [[ -e /sys/fs/cgroup/cpu/tasks ]] || die "needs cgroup v1"
  if ! running; then
    down
    install_tools
    mkdir -p "$dir"/{cni,lib,log}
    chmod 700 "$dir"
    [[ -s $dir/image.tar ]] || build_image
    write_config
    (
      enter_cgroups
      # The last argument is only there for running() to recognise.
      exec setsid unshare --mount --cgroup --pid --mount-proc --kill-child bash "$self" node-init "$dir"
    ) </dev/null &>"$dir/log/init.log" &
    echo $! >"$dir/pid"
    sleep 1
  fi
  await schedulable
  echo "Kubernetes is ready at https://127.0.0.1:$api_port"
}

down() {
  local cgroup
  if running; then kill -KILL "$(<"$dir/pid")"; fi
  if [[ -e $dir/cgroups ]]; then
    while read -r cgroup; do
      # A cgroup can be removed only once its last process has gone.
      for _ in {1..100}; do
        [[ -d $cgroup ]] || continue 2
        find "$cgroup" -type d -delete 2>/dev/null || sleep 0.2
      done
      die "$cgroup still has processes"
    done <"$dir/cgroups"
  fi
  rm -f "$dir"/{pid,cgroups,etcd:0,etcd:1}
}

case ${1:-} in
  up) up ;;
  down) down ;;
  env) printf 'export %s=%q\n' KUBECONFIG "$KUBECONFIG" LAB_KUBECTL "$tools/bin/kubectl" LAB_JOB_IMAGE "$image" \
    LAB_BUSYBOX "$tools/debian/bin/busybox" ;;
  node-init) node_init ;;
  *) die "usage: kubernetes.sh up|down|env" ;;
esac
