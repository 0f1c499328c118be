// Drives WebKit, which Safari is made of, over WebDriver. It needs a screen, so it gets a virtual one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { findProgram } from "./paths.js";

const PATIENCE = 90000; // ms

/** Tries until `attempt` gives something true, and gives that. */
export async function until(attempt, what) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(50)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function launchWebKit() {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [[display], port] = [await once(screen.stdout, "data"), await freePort()];
  const driver = spawn(findProgram("WEBKIT_DRIVER", "WebKitWebDriver"), [`--port=${port}`], {
    env: { ...process.env, DISPLAY: `:${parseInt(display)}`, NO_AT_BRIDGE: "1" },
    stdio: "ignore",
  });
  const stop = () => [driver, screen].forEach((child) => child.kill());
  process.on("exit", stop);
  async function send(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  try {
    await until(() => send("/status").catch(() => false), "WebKit's driver");
    const { sessionId } = await send("/session", { capabilities: {} });
    return {
      /** @type {(path: string, body?: object) => Promise<any>} A command of the session. */
      ask: (path, body) => send(`/session/${sessionId}${path}`, body),
      close: () => send(`/session/${sessionId}`, undefined, "DELETE").finally(stop),
    };
  } catch (failure) {
    stop();
    throw failure;
  }
}
