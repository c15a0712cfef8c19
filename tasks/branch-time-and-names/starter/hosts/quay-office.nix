{
  # The customs agent's program runs in a virtual machine, which clerks reach by its name.
  virtualisation.libvirtd = {
    enable = true;
    nss.enableGuest = true;
  };
}
