import { QueueFull, Refusal, type TaskStatus } from '../backend.js';
import type { CallError } from '../scheduler/scheduler.js';
import { parseQuantity } from './objects.js';

const overQuota = 'That is more than the whole quota. Ask for less, or use another backend.namespace.';

/** What a failed `kubectl create` means. */
export function explainCreate(error: CallError): Error {
  const { message, wasAnswered } = error;
  if (!wasAnswered) return error;
  if (/exceeded quota/.test(message)) {
    return exceedsWholeQuota(message) ? new Refusal(message, overQuota) : new QueueFull(message);
  }
  if (/namespaces? .* not found/.test(message)) {
    return new Refusal(message, 'Set backend.namespace to one that "kubectl get namespaces" lists.');
  }
  if (/status unknown for quota/.test(message)) return error;
  if (/\(Forbidden\)/.test(message)) return new Refusal(message, 'Ask for that right, or use another namespace.');
  if (/\((Invalid|BadRequest)\)|is invalid|denied the request/.test(message)) {
    return new Refusal(message, 'Correct backend.pod; --dry-run shows the manifest.');
  }
  return error;
}

/** A task that has no pod yet. `warning` is the last one about its Job. */
export function withoutPod(warning: string | undefined): TaskStatus {
  if (warning === undefined) return { state: 'waiting', reason: 'pending in Kubernetes (no pod yet)' };
  // Each try names another pod, and tasks that wait for one reason should read so.
  const status: TaskStatus = { state: 'waiting', reason: warning.replace(/^.*?pods "[^"]*"/, 'its pod') };
  if (/exceeded quota/.test(warning)) return exceedsWholeQuota(warning) ? { ...status, remedy: overQuota } : status;
  const isFinal = /is (forbidden|invalid)|denied the request/.test(warning) && !/status unknown/.test(warning);
  return isFinal ? { ...status, remedy: 'Correct backend.pod, backend.volume or resources.' } : status;
}

function exceedsWholeQuota(message: string): boolean {
  const amounts = (heading: string): [string, number][] => {
    const list = new RegExp(`${heading}: (\\S+)`).exec(message)?.[1] ?? '';
    return [...list.matchAll(/([^,=]+)=([\w.]+)/g)].map(([, name = '', amount]) => [name, parseQuantity(amount)]);
  };
  const limits = new Map(amounts('limited'));
  return amounts('requested').some(([name, amount]) => amount > (limits.get(name) ?? Infinity));
}
