# Each attribute builds a file. `good` ones must hold their `expected` text; `bad` ones must fail and log it.
with import <nixpkgs> { };
let
  tree = name: files: runCommand name { } (lib.concatMapAttrsStringSep "\n"
    (path: text: "mkdir -p $out/${dirOf path}; printf %s ${lib.escapeShellArg text} >$out/${path}") files);
  source = tree "source" { "greet" = "#!/usr/bin/env bash\necho old @who@\n"; };
  package = attrs: stdenv.mkDerivation ({ pname = "demo"; version = "1"; src = source; } // attrs);
  output = inputs: command: runCommand "output" { nativeBuildInputs = inputs; } "{ ${command}\n} >$out";
  project = tree "project" {
    "pyproject.toml" = "[project]\nname = 'app'\nversion = '1'\ndependencies = ['six>=1']\n[project.scripts]\napp = 'app:main'\n";
    "app/__init__.py" = "import six\ndef main(): print('app runs')\n";
    "tests/test_app.py" = "import app\ndef test_main(): assert app.main() is None\n";
  };
  application = attrs: with python3Packages; buildPythonApplication ({
    pname = "app"; version = "1"; src = project; pyproject = true; build-system = [ setuptools ];
  } // attrs);
  home = module: (import <home-manager/modules> {
    inherit pkgs;
    configuration = { imports = [ module ]; home = { username = "demo"; homeDirectory = "/home/demo"; stateVersion = "26.05"; }; };
  }).config.home-files;
  packed = attrs: fetchzip ({ url = "https://packed.tar.gz?v=2"; hash = "sha256-FBMeQCX5s08V0olkKRbUPpkGjn9c/O3ZoS520WYYD7g="; } // attrs);
  tested = attrs: application ({
    dependencies = [ python3Packages.six ];
    nativeCheckInputs = [ python3Packages.pytestCheckHook ];
    postPatch = "echo 'def test_device(): assert False' >tests/test_gpu.py";
  } // attrs);
  case = expected: drv: { inherit expected drv; };
in
{
  good = {
    "gawk looks for a program on AWKPATH" = case "here\n" (output [ gawk ] "echo 'BEGIN { print \"here\" }' >p.awk; AWKPATH=/none: awk -f p.awk");
    "phases run in order with their hooks" = case "patch build check install fixup\n" (package {
      doCheck = true;
      postPatch = "log=patch";
      preBuild = "log+=' build'";
      checkPhase = "log+=' check'";
      installPhase = "runHook preInstall; touch $out";
      preInstall = "log+=' install'";
      postFixup = "echo $log fixup >$out";
    });
    "sources are patched, substituted and wrapped" = case "new world\nHello, world!\n" (output [ (package {
      patches = [ (writeText "a.patch" "--- a/greet\n+++ b/greet\n@@ -1,2 +1,3 @@\n #!/usr/bin/env bash\n-echo old @who@\n+echo new @who@\n+hello\n") ];
      postPatch = "substituteInPlace greet --replace-fail @who@ '$WHO'";
      nativeBuildInputs = [ makeWrapper ];
      installPhase = "install -Dm755 greet $out/bin/greet; wrapProgram $out/bin/greet --set WHO world --prefix PATH : ${lib.makeBinPath [ hello ]}";
    }) ] "PATH=/nowhere $(type -P greet)");
    "headers move to dev, which propagates" = case "a.h\nHello, world!\n" (
      let split = package { outputs = [ "out" "dev" ]; propagatedBuildInputs = [ hello ]; installPhase = "install -D greet $out/include/a.h; cp greet $out"; };
      in output [ split ] "ls ${split.dev}/include; hello");
    "structured attributes export only env" = case "b c|unset|yes\n" (runCommand "structured" {
      __structuredAttrs = true; words = [ "a" "b c" ]; PLAIN = "yes"; env.SHARED = "yes";
    } ''echo "''${words[1]}|$(bash -c 'echo "''${PLAIN-unset}|$SHARED"')" >$out'');
    "a shell application brings its inputs" = case "b c\n" (output [ ] "PATH= ${lib.getExe (writeShellApplication {
      name = "app"; runtimeInputs = [ gnused ]; runtimeEnv.WORD = "a c"; text = ''sed s/a/b/ <<<"$WORD"'';
    })}");
    "trees are joined by priority" = case "high\nHello, world!\n" (output [
      (buildEnv { name = "env"; paths = [ (writeShellScriptBin "x" "echo low") (lib.hiPrio (writeShellScriptBin "x" "echo high")) ]; })
      (symlinkJoin { name = "join"; paths = [ hello ]; })
    ] "x; hello");
    "a hook gives a home to write in" = case "x\n" (output [ writableTmpDirAsHomeHook ] "echo x >~/file; cat ~/file");
    "files are joined and substituted" = case "a b\n" (substitute {
      src = concatText "joined" [ (writeText "one" "@x@") (writeText "two" " b\n") ]; substitutions = [ "--subst-var-by" "x" "a" ];
    });
    "a version test finds the version" = case "" (testers.testVersion { package = hello; command = "hello -g ${hello.version}"; });
    "variables are replaced" = case "a b\n" (replaceVars (writeText "in" "@x@\n") { x = "a b"; });
    "TOML reads back" = case "{'n': [1, {'k': 'v'}], 'a b': {'c': True}}\n" (output [ python3 ]
      "python3 -c 'import sys, tomllib; print(tomllib.load(sys.stdin.buffer))' <${(formats.toml { }).generate "t" { "a b".c = true; n = [ 1 { k = "v"; } ]; }}");
    "a Python application is tested and runs" = case "app runs\n" (output [ ] "${application {
      dependencies = [ python3Packages.six ]; nativeCheckInputs = [ python3Packages.pytestCheckHook ];
    }}/bin/app");
    "withPackages sees its packages" = case "six\n" (output [ ] "${(python3.withPackages (p: [ p.six ])).interpreter} -c 'import six; print(six.__name__)'");
    "a file comes from the mirror" = case "one\n" (fetchurl { url = "https://sub/one.txt"; sha256 = builtins.hashString "sha256" "one\n"; });
    "extension names the unpacker for an address with a query" = case "one\n" (output [ ] "cat ${packed { extension = "tar.gz"; }}/a.txt");
    "a Python test is left out by flag, keyword or name" = case "" (output (map tested [
      { pytestFlags = [ "-v" "--ignore=tests/test_gpu.py" ]; }
      { pytestFlagsArray = [ "-k 'not (device or other)'" ]; }
      { disabledTests = [ "GPU" ]; }
      { disabledTestPaths = [ "tests/test_gpu.py::test_device" ]; }
      { enabledTestPaths = [ "tests/test_app.py" ]; }
    ]) "true");
    "home files are linked" = case "text\n/somewhere\n" (
      let files = home ({ config, ... }: { xdg.configFile."a/b".text = "text\n"; home.file.live.source = config.lib.file.mkOutOfStoreSymlink "/somewhere"; });
      in output [ ] "cat ${files}/.config/a/b; readlink -m ${files}/live");
    "a system holds its files" = case "text\n" (output [ ] "cat ${(nixos {
      boot.isContainer = true; system.stateVersion = "26.05"; environment.etc.demo.text = "text\n";
    }).toplevel}/etc/demo");
  };

  bad = {
    "AWKPATH hides the current folder from gawk" = case "cannot open source file" (output [ gawk ] "touch p.awk; AWKPATH=/none awk -f p.awk");
    "an undeclared tool is not found" = case "git: command not found" (output [ ] "git --version");
    "strictDeps keeps buildInputs off PATH" = case "hello: command not found" (runCommand "strict" { strictDeps = true; buildInputs = [ hello ]; } "hello >$out");
    "a folder that was never made is missing" = case "No such file or directory" (package { installPhase = "cp greet $out/bin/greet"; });
    "replace-fail needs a match" = case "doesn't match anything" (package { postPatch = "substituteInPlace greet --replace-fail absent x"; });
    "a variable left in a template is refused" = case "unsubstituted" (replaceVars (writeText "in" "@x@ @y@") { x = "1"; });
    "a version in a store path doesn't count" = case "not found" (testers.testVersion { package = hello; command = "echo ${hello}/bin"; });
    "contents must be equal" = case "> b" (testers.testEqualContents { assertion = "same"; expected = writeText "a" "a\n"; actual = writeText "b" "b\n"; });
    "a real build's command says that it is lacking" = case "lacks the command cc" (package { buildPhase = "bash -c cc"; });
    "a script must parse" = case "syntax error" (writeShellScript "broken" "if true; then");
    "equal priorities collide" = case "conflicting subpath" (buildEnv { name = "env"; paths = map (writeShellScriptBin "x") [ "true" "false" ]; });
    "a Python dependency must be declared" = case "six not installed" (application { });
    "a placeholder says what it is" = case "this is a placeholder" (output [ jq ] "jq .");
    "a download outside the mirror says why it fails" = case "there is no network" (fetchurl { url = "https://example.org/x"; hash = lib.fakeHash; });
    "a query hides an archive's type" = case "do not know how to unpack" (packed { name = "untyped"; });
    "a Python test that isn't left out stops the build" = case "FAILED (failures=1)" (tested { disabledTests = [ "other" ]; });
    "a wrong hash is caught" = case "hash mismatch" (fetchFromGitHub { githubBase = "."; owner = "."; repo = "sub"; tag = "deep"; hash = lib.fakeHash; });
  };
}
