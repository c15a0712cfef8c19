name: entry:
{
  inherit name;
  unlock = null;
  resetRoot = false;
}
// entry
// {
  disk = {
    keyStick = null;
    volumes = null;
  }
  // entry.disk;
}
