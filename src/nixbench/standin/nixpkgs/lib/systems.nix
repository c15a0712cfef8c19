lib:
let
  cpus = {
    x86_64 = { family = "x86"; bits = 64; go = "amd64"; };
    i686 = { family = "x86"; bits = 32; go = "386"; };
    aarch64 = { family = "arm"; bits = 64; go = "arm64"; };
    armv6l = { family = "arm"; bits = 32; go = "arm"; abi = "gnueabihf"; };
    armv7l = { family = "arm"; bits = 32; go = "arm"; abi = "gnueabihf"; };
    riscv64 = { family = "riscv"; bits = 64; go = "riscv64"; };
    powerpc64le = { family = "power"; bits = 64; go = "ppc64le"; };
  };

  describe = text:
    let
      words = lib.splitString "-" text;
      cpuName = if builtins.head words == "arm64" then "aarch64" else builtins.head words;
      unknown = throw "the stand-in nixpkgs lacks the platform ${text}";
      cpu = cpus.${cpuName} or unknown;
      kernel = lib.findFirst (k: builtins.elem k words) unknown [ "linux" "darwin" "freebsd" ];
      isLinux = kernel == "linux";
      isDarwin = kernel == "darwin";
      isMusl = lib.last words == "musl";
      abi = if !isLinux then "unknown" else if isMusl then "musl" else cpu.abi or "gnu";
      darwinArch = if cpuName == "aarch64" then "arm64" else cpuName;
      triple = name: if isDarwin then "${name}-apple-darwin" else "${name}-unknown-${kernel}${lib.optionalString isLinux "-${abi}"}";
      no = lib.genAttrs [ "isWindows" "isCygwin" "isMinGW" "isStatic" "isAndroid" "isiOS" "isWasm" "isWasi" "isOpenBSD" "isNetBSD" "isSunOS" "isBigEndian" "isMips" "isS390" "isLoongArch64" ] (_: false);
      self = import ./lacks.nix "hostPlatform." [ ] // no // {
        inherit isLinux isDarwin isMusl darwinArch;
        system = "${cpuName}-${kernel}";
        config = triple (if isDarwin then darwinArch else cpuName);
        parsed = { cpu = { name = cpuName; inherit (cpu) family bits; }; kernel.name = kernel; abi.name = abi; vendor.name = if isDarwin then "apple" else "unknown"; };
        libc = if isDarwin then "libSystem" else if isMusl then "musl" else if isLinux then "glibc" else "fblibc";
        isUnix = true;
        isLittleEndian = true;
        isMacOS = isDarwin;
        isFreeBSD = kernel == "freebsd";
        isBSD = kernel == "freebsd";
        isGnu = isLinux && !isMusl;
        isElf = !isDarwin;
        isMacho = isDarwin;
        is64bit = cpu.bits == 64;
        is32bit = cpu.bits == 32;
        isx86 = cpu.family == "x86";
        isx86_64 = cpuName == "x86_64";
        isx86_32 = cpuName == "i686";
        isi686 = cpuName == "i686";
        isAarch = cpu.family == "arm";
        isAarch64 = cpuName == "aarch64";
        isAarch32 = self.isAarch && self.is32bit;
        isRiscV = cpu.family == "riscv";
        isRiscV64 = cpuName == "riscv64";
        isPower = cpu.family == "power";
        isPower64 = cpu.family == "power";
        extensions = rec { sharedLibrary = if isDarwin then ".dylib" else ".so"; library = sharedLibrary; staticLibrary = ".a"; executable = ""; };
        go = { GOOS = kernel; GOARCH = cpu.go; };
        canExecute = other: other.system == self.system || self.system == "x86_64-linux" && other.system == "i686-linux";
      };
    in self;
in
{
  elaborate = given:
    if builtins.isString given then describe given else describe (given.config or given.system) // given;
  equals = a: b: let facts = lib.filterAttrs (_: v: !lib.isFunction v); in facts a == facts b;
  doubles = lib.platforms;
  flakeExposed = [
    "x86_64-linux" "aarch64-linux" "x86_64-darwin" "armv6l-linux" "armv7l-linux"
    "i686-linux" "aarch64-darwin" "powerpc64le-linux" "riscv64-linux" "x86_64-freebsd"
  ];
}
