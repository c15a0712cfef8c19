// Reads {project, modules, entries} from stdin, and prints {js, css} or {error}.
// The project's own configuration is never loaded, and every file passes the `confine` plugin.
const fs = require("node:fs");
const path = require("node:path");

const { project, modules, entries } = JSON.parse(fs.readFileSync(0, "utf8"));
const esbuild = require(path.join(modules, "esbuild"));
const LIBRARIES = ["react", "react-dom", "scheduler", "three"];
const MEDIA = "avif bin gif glb gltf hdr ico jpeg jpg mp3 mp4 ogg otf png svg ttf wav webm webp woff woff2".split(" ");

const within = (folder, file) => file.startsWith(folder + path.sep);
const readable = [project, ...LIBRARIES.map((name) => path.join(modules, name))].filter(fs.existsSync).map((f) => fs.realpathSync(f));
const refusal = { errors: [{ text: "imports a file from outside its project" }] };

const confine = {
  name: "confine",
  setup(build) {
    // As in Vite, "/x" is the project's own file. "@/x" is the usual alias of src.
    build.onResolve({ filter: /^@?\/[^/]/ }, ({ path: name, kind }) => {
      const inPublic = fs.existsSync(path.join(project, "public", name));
      const relative = name.startsWith("@") ? `./src${name.slice(1)}` : `${inPublic ? "./public" : "."}${name}`;
      return build.resolve(relative, { kind, resolveDir: project });
    });
    build.onLoad({ filter: /./, namespace: "file" }, ({ path: file, suffix }) => {
      if (!readable.some((folder) => within(folder, fs.realpathSync(file)))) return refusal;
      const loader = { "?raw": "text", "?url": "dataurl" }[suffix];
      return loader && { contents: fs.readFileSync(file), loader };
    });
  },
};

function describe({ text, location }) {
  return location && !location.file.startsWith("..") ? `${location.file}:${location.line}: ${text}` : text;
}

esbuild
  .build({
    stdin: { contents: entries.map((entry) => `import ${JSON.stringify(entry)};`).join("\n"), resolveDir: project, sourcefile: "index.html" },
    absWorkingDir: project,
    nodePaths: [modules],
    plugins: [confine],
    tsconfigRaw: "{}",
    bundle: true,
    format: "esm",
    jsx: "automatic",
    // Also drops the comments in which esbuild names each file's path.
    minify: true,
    define: { "process.env.NODE_ENV": '"production"', "import.meta.env": '{"MODE":"production","PROD":true,"DEV":false,"BASE_URL":"/"}' },
    loader: { ".js": "jsx", ".glsl": "text", ".vert": "text", ".frag": "text", ...Object.fromEntries(MEDIA.map((end) => [`.${end}`, "dataurl"])) },
    outfile: "bundle.js",
    write: false,
    logLevel: "silent",
  })
  .then(
    ({ outputFiles }) => Object.fromEntries(outputFiles.map((file) => [path.extname(file.path).slice(1), file.text])),
    (failure) => ({ error: failure.errors?.length ? describe(failure.errors[0]) : failure.message }),
  )
  .then((answer) => process.stdout.write(JSON.stringify(answer)));
