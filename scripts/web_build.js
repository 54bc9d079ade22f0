/**
 * Builds the browser client into static/built, which is in the repository, so users need no Node.
 *
 *   --check         only say whether those files are current
 *   --watch [ARGS]  run `wordrace serve ARGS`, and build and start it again after each edit
 */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const CLIENT = fileURLToPath(new URL("../clients/wordrace_web", import.meta.url));
const BUILT = join(CLIENT, "static", "built");
const SETTLE_MS = 100;

const SHARED = {
  absWorkingDir: CLIENT,
  outdir: BUILT,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["safari15", "ios15", "chrome90", "firefox90"],
  // These all have `\p{…}`, which esbuild counts only with the tables of the latest Unicode.
  supported: { "regexp-unicode-property-escapes": true },
  // Otherwise a pattern that they lack is put in a string, and fails only when an old browser reaches it.
  logOverride: { "unsupported-regexp": "error" },
  write: false,
};

function build(sourcemap = false) {
  const page = { entryPoints: ["js/main.js", "css/main.css"], entryNames: "page", format: "esm" };
  // The server puts the catalogue on the first line, which must be free for a source map to hold.
  const banner = { js: "// Built by `npm run build`." };
  return [
    { ...page, banner, sourcemap: sourcemap && "inline" },
    { entryPoints: ["js/boot.js"], format: "iife" },
  ].flatMap((options) => buildSync({ ...SHARED, ...options }).outputFiles);
}

function write(files) {
  mkdirSync(BUILT, { recursive: true });
  for (const { path, contents } of files) writeFileSync(path, contents);
}

function check() {
  const isCurrent = ({ path, contents }) => existsSync(path) && readFileSync(path).equals(contents);
  for (const { path } of build().filter((file) => !isCurrent(file))) {
    console.error(`${relative(".", path)} is out of date. Run \`npm run build\`.`);
    process.exitCode = 1;
  }
}

/** An open page takes each new start for an upgrade, and loads itself again. */
function serveAndWatch(args) {
  let server;
  let timer;
  // Without source maps, as they are committed. Made beforehand, since Ctrl-C also ends esbuild.
  let plain = [];
  let turn = Promise.resolve();

  async function stop() {
    if (server?.exitCode === null && server.kill()) await once(server, "exit");
  }

  async function restart() {
    try {
      plain = build();
      write(build(true));
    } catch (error) {
      // esbuild has printed what is wrong with the source.
      if (error.errors) return;
      throw error;
    }
    await stop();
    server = spawn("wordrace", ["serve", ...args], { stdio: "inherit" });
  }

  function soon() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      turn = turn.then(restart);
    }, SETTLE_MS);
  }

  async function end() {
    await stop();
    write(plain);
    process.exit();
  }

  // Folder by folder, since a recursive watch on Linux loses a file that an editor replaces.
  const folders = readdirSync(join(CLIENT, "js"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `js/${name}`);
  for (const folder of ["js", ...folders, "css", "static", "static/text"])
    watch(join(CLIENT, folder), (_, name) => name === "built" || soon());
  for (const signal of ["SIGINT", "SIGTERM"])
    process.on(signal, () => {
      turn = turn.then(end);
    });
  soon();
}

const [mode, ...rest] = process.argv.slice(2);
if (mode === "--check") check();
else if (mode === "--watch") serveAndWatch(rest);
else write(build());
