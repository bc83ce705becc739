// Serves data/ on this machine, as any static host would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const data = fileURLToPath(new URL("../..", import.meta.url));
const server = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", data, "0"], {
  stdio: ["ignore", "pipe", "ignore"],
});
process.on("exit", () => server.kill());
after(() => server.kill());

export const origin = `http://127.0.0.1:${/port (\d+)/.exec(await once(server.stdout, "data"))[1]}`;
