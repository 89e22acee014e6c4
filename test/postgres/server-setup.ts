import { startPostgres } from '../../scripts/postgres-server.js';

export default async function setup() {
  const server = await startPostgres();
  process.env.TEST_POSTGRES_URL = server.url;
  return () => server.remove();
}
