/** The fields of Kubernetes' objects that are read here. */

interface Metadata {
  name: string;
  uid?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
}

interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
}

export interface Job {
  kind: 'Job';
  metadata: Metadata;
  status: { conditions?: Condition[]; completedIndexes?: string; failedIndexes?: string };
}

export interface ContainerStatus {
  name: string;
  state: {
    waiting?: { reason?: string; message?: string };
    terminated?: { reason?: string; message?: string; exitCode: number };
  };
}

export interface Pod {
  kind: 'Pod';
  metadata: Metadata;
  spec: {
    nodeSelector?: Record<string, string>;
    containers: { resources?: { requests?: Record<string, string> } }[];
  };
  status: {
    phase: string;
    reason?: string;
    message?: string;
    startTime?: string;
    conditions?: Condition[];
    containerStatuses?: ContainerStatus[];
    initContainerStatuses?: ContainerStatus[];
  };
}

export interface ClusterNode {
  metadata: Metadata;
  status: { allocatable?: Record<string, string> };
}

export interface ClusterEvent {
  involvedObject: { uid?: string };
  reason?: string;
  message: string;
  /** Of the times that it has happened. */
  count?: number;
}

export function parseList<Item>(output: string): Item[] {
  return (JSON.parse(output) as { items: Item[] }).items;
}

export function conditionOf({ status }: Job | Pod, type: string, holds = 'True'): Condition | undefined {
  return status.conditions?.find((condition) => condition.type === type && condition.status === holds);
}

/** Whether a list such as `0-2,7` has the index. */
export function hasIndex(list: string | undefined, index: number): boolean {
  return (list?.match(/[\d-]+/g) ?? []).some((range) => {
    const [first = NaN, last = first] = range.split('-').map(Number);
    return first <= index && index <= last;
  });
}

/** Reads a quantity such as `500m`, `2` or `16Gi`. */
export function parseQuantity(quantity = '0'): number {
  const [, amount, prefix = '', binary] = /^(.*?)([mkKMGTPE])?(i)?$/.exec(quantity) ?? [];
  const power = prefix === '' ? 0 : prefix === 'm' ? -1 : 'KMGTPE'.indexOf(prefix.toUpperCase()) + 1;
  return Number(amount) * (binary ? 1024 : 1000) ** power;
}
