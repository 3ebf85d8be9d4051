import fc from 'fast-check';
import { ownerOfSocket } from '../../domain/socket-table.js';
import { check } from '../support/values.js';

const [client, server] = [
  { address: '127.0.0.1', port: 50_000 },
  { address: '127.0.0.1', port: 7233 },
];
const row = (local, remote, state, uid) =>
  `   4: ${local} ${remote} ${state} 00000000:00000000 00:00000000 00000000  ${uid}        0 912 1`;
const serversEnd = row('0100007F:1C41', '0100007F:C350', '01', 1000);

test("it finds the client's end, and not the server's", () => {
  expect(
    ownerOfSocket([serversEnd, row('0100007F:C350', '0100007F:1C41', '01', 1001)].join('\n'), client, server),
  ).toBe(1001);
});

test('an IPv6 socket that speaks IPv4 is found', () => {
  const mapped = '0000000000000000FFFF00000100007F';
  expect(ownerOfSocket(row(`${mapped}:C350`, `${mapped}:1C41`, '01', 1001), client, server)).toBe(1001);
});

test("a closed socket, or the same port at another address, is nobody's", () => {
  const rows = [
    serversEnd,
    row('0100007F:C350', '0100007F:1C41', '06', 0),
    row('0200007F:C350', '0100007F:1C41', '01', 0),
  ];
  expect(ownerOfSocket(rows.join('\n'), client, server)).toBeUndefined();
});

test('no other port is taken for the client', () => {
  check(fc.oneof(fc.constantFrom(0x350, 0x1350, 0x35), fc.nat(65_535)), (port) => {
    const owner = ownerOfSocket(row('0100007F:0350', '0100007F:1C41', '01', 7), { ...client, port }, server);
    expect(owner).toBe(port === 0x350 ? 7 : undefined);
  });
});
