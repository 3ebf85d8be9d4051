import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createSecureServer } from 'node:http2';
import { join, relative } from 'node:path';
import { execa } from 'execa';
import { gridOf, useLab } from '../support/lab.js';

const cluster = useLab();
const lab = useLab();
const [cert, key] = ['cert.pem', 'key.pem'].map((file) => join(lab.dir, file));
const apiKey = 'key-that-only-the-cluster-may-see';
let front;
let settings;

/** What a production cluster has in front of it: TLS that asks for a client's certificate, and a check of the API key. */
function guardedFront(address) {
  const tls = { cert: readFileSync(cert), key: readFileSync(key), ca: readFileSync(cert), requestCert: true };
  return createSecureServer({ ...tls, rejectUnauthorized: true }).on('session', (session) => {
    const inner = connect(`http://${address}`).on('error', () => session.destroy());
    session.on('close', () => inner.destroy()).on('error', () => undefined);
    session.on('stream', (stream, { authorization, ...headers }) => {
      stream.on('error', () => undefined);
      if (authorization === `Bearer ${apiKey}`)
        return forward(stream, inner.request({ ...headers, ':scheme': 'http' }));
      stream.respond(
        { 'content-type': 'application/grpc', 'grpc-status': '16', 'grpc-message': 'bad key' },
        { endStream: true },
      );
    });
  });
}

function forward(stream, request) {
  let trailers = {};
  stream.on('close', () => request.close()).on('wantTrailers', () => stream.sendTrailers(trailers));
  request.on('error', () => stream.close()).on('trailers', (sent) => (trailers = sent));
  request.on('response', (headers) => {
    if (stream.closed) return;
    const isWhole = 'grpc-status' in headers;
    stream.respond(headers, { endStream: isWhole, waitForTrailers: !isWhole });
    if (!isWhole) request.pipe(stream);
  });
  stream.pipe(request);
}

beforeAll(async () => {
  const subject = [
    '-subj',
    '/CN=temporal.test',
    '-addext',
    'subjectAltName=DNS:temporal.test',
    '-addext',
    'basicConstraints=CA:FALSE',
  ];
  await execa('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-out', cert, '-keyout', key, ...subject]);
  front = guardedFront((await cluster.json('up')).address).listen(0, '127.0.0.1');
  await once(front, 'listening');
  settings = {
    TEMPORAL_ADDRESS: `127.0.0.1:${front.address().port}`,
    TEMPORAL_API_KEY: apiKey,
    TEMPORAL_TLS_SERVER_NAME: 'temporal.test',
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: cert,
    TEMPORAL_TLS_CLIENT_CERT_PATH: cert,
    // The service runs in another folder than the command does.
    TEMPORAL_TLS_CLIENT_KEY_PATH: relative(lab.dir, key),
    LONGHAUL_TASK_QUEUE: 'guarded',
  };
});

afterAll(() => void front?.close());

test.each([
  ['a wrong API key', { TEMPORAL_API_KEY: 'wrong' }],
  ['no client certificate', { TEMPORAL_TLS_CLIENT_CERT_PATH: undefined, TEMPORAL_TLS_CLIENT_KEY_PATH: undefined }],
  ['a server that is not the one named', { TEMPORAL_TLS_SERVER_NAME: 'other.test' }],
])('%s is refused in one line', async (_, change) => {
  expect(await lab.cli(['up'], { env: { ...settings, ...change } })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/^longhaul: [^\n]*TLS and API key[^\n]*$/),
  });
});

test('a sweep runs through mutual TLS with an API key, which its jobs do not get', async () => {
  const project = lab.project({ ...gridOf(2), command: ['sh', '-c', 'env; echo loss=1'] });
  expect(await lab.cli(['run', project.spec], { env: settings })).toMatchObject({ exitCode: 0 });
  expect(project.read('jobs/trial-0001/attempt-1.log')).toContain('LONGHAUL_OUT=');
  expect((await execa('grep', ['-rl', apiKey, lab.dir], { reject: false })).stdout).toBe('');
  await lab.json('down');
});
