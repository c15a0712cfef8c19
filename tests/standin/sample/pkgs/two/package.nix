{ y ? 2 }: { inherit y; }
