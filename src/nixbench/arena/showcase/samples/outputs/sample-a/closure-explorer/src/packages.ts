// Sizes are made up, in MiB.
export const packages: Record<string, { size: number; needs: string[] }> = {
  glibc: { size: 29, needs: [] },
  zlib: { size: 1, needs: ["glibc"] },
  openssl: { size: 7, needs: ["glibc"] },
  ncurses: { size: 4, needs: ["glibc"] },
  curl: { size: 3, needs: ["zlib", "openssl"] },
  sqlite: { size: 2, needs: ["zlib"] },
  readline: { size: 1, needs: ["ncurses"] },
  nix: { size: 22, needs: ["curl", "sqlite"] },
  python: { size: 108, needs: ["sqlite", "openssl", "readline"] },
  bash: { size: 2, needs: ["readline"] },
  git: { size: 48, needs: ["curl", "python", "bash"] },
};
export const names = Object.keys(packages);
export const closure = (name: string): string[] => [...new Set([name, ...packages[name].needs.flatMap(closure)])];
export const rebuilt = (name: string) => names.filter((other) => other !== name && closure(other).includes(name));
export const total = (name: string) => closure(name).reduce((sum, part) => sum + packages[part].size, 0);
