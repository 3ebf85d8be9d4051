import protobuf from 'protobufjs/light.js';
import type { Decoder, Entry, Row } from '../row.js';

interface Tensor {
  dtype: number;
  content: Uint8Array;
  floats: number[];
  doubles: number[];
  ints: number[];
}

interface Event {
  step: number | protobuf.Long;
  summary: { values: { tag: string; simpleValue: number; tensor: Tensor | null }[] } | null;
}

/** The fields of TensorFlow's event.proto, summary.proto and tensor.proto that hold scalars. */
const eventType = protobuf.Root.fromJSON({
  nested: {
    Event: { fields: { step: { id: 2, type: 'int64' }, summary: { id: 5, type: 'Summary' } } },
    Summary: { fields: { values: { id: 1, type: 'Value', rule: 'repeated' } } },
    Value: {
      oneofs: { kind: { oneof: ['simpleValue', 'tensor'] } },
      fields: {
        tag: { id: 1, type: 'string' },
        simpleValue: { id: 2, type: 'float' },
        tensor: { id: 8, type: 'Tensor' },
      },
    },
    Tensor: {
      fields: {
        dtype: { id: 1, type: 'int32' },
        content: { id: 4, type: 'bytes' },
        floats: { id: 5, type: 'float', rule: 'repeated' },
        doubles: { id: 6, type: 'double', rule: 'repeated' },
        ints: { id: 7, type: 'int32', rule: 'repeated' },
      },
    },
  },
}).lookupType('Event');

/** A record is its length in 8 bytes, a checksum in 4, the event, and a checksum in 4. */
const [headerBytes, footerBytes] = [12, 4];
/** Larger events hold images or graphs, and are passed over unread. */
const largestEvent = 1024 * 1024;
const [float32, float64] = [1, 2];

export function tensorboardDecoder(): Decoder {
  let held: Uint8Array = new Uint8Array();
  let toSkip = 0;
  return {
    push(chunk) {
      const bytes = new Uint8Array(held.length + chunk.length);
      bytes.set(held);
      bytes.set(chunk, held.length);
      const rows: Row[] = [];
      let at = toSkip;
      while (at + headerBytes <= bytes.length) {
        const length = Number(new DataView(bytes.buffer).getBigUint64(at, true));
        const next = at + headerBytes + length + footerBytes;
        if (length <= largestEvent) {
          if (next > bytes.length) break;
          rows.push(scalarsIn(bytes.subarray(at + headerBytes, next - footerBytes)));
        }
        at = next;
      }
      [held, toSkip] = [bytes.subarray(at), Math.max(0, at - bytes.length)];
      return rows;
    },
    end: () => [],
  };
}

function scalarsIn(bytes: Uint8Array): Row {
  let event: Event;
  try {
    event = eventType.decode(bytes) as unknown as Event;
  } catch {
    return { entries: [] };
  }
  const entries = (event.summary?.values ?? []).flatMap((value): Entry[] => {
    const scalar = Object.hasOwn(value, 'simpleValue')
      ? shortestFloat(value.simpleValue)
      : value.tensor && scalarOf(value.tensor);
    // Lightning writes this along with the hyperparameters, to keep a place for the real one.
    const isPlaceholder = value.tag === 'hp_metric' && scalar === -1;
    return typeof scalar === 'number' && !isPlaceholder ? [[value.tag, scalar]] : [];
  });
  return { entries, step: Number(event.step) };
}

function scalarOf({ dtype, content, floats, doubles, ints }: Tensor): number | undefined {
  const view = new DataView(Uint8Array.from(content.length <= 8 ? content : []).buffer);
  if (dtype === float32 && view.byteLength === 4) return shortestFloat(view.getFloat32(0, true));
  if (dtype === float64 && view.byteLength === 8) return view.getFloat64(0, true);
  const values = [...floats.map(shortestFloat), ...doubles, ...ints];
  return values.length === 1 ? values[0] : undefined;
}

/** The 0.1 that the script logged, rather than the 0.10000000149 that 32 bits made of it. */
function shortestFloat(value: number): number {
  const candidates = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return candidates.find((candidate) => Math.fround(candidate) === value) ?? value;
}
