// A game that is built with Emscripten gets the library, and not the page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "./paths.js";

test("add_subdirectory builds no page", (context) => {
  const cwd = mkdtempSync(join(tmpdir(), "game-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  const lines = [
    "cmake_minimum_required(VERSION 3.18)",
    "project(game C)",
    `add_subdirectory("${root(".")}" dungeon)`,
  ];
  writeFileSync(join(cwd, "CMakeLists.txt"), lines.join("\n"));
  const env = { ...process.env, NODE_PATH: "/usr/share/nodejs" };
  execFileSync("emcmake", ["cmake", "-S.", "-Bout"], { cwd, env, stdio: "pipe" });
  const targets = String(execFileSync("cmake", ["--build", "out", "--target", "help"], { cwd }));
  assert.match(targets, /dungeon_static/);
  assert.doesNotMatch(targets, /\bpage\b/);
});
