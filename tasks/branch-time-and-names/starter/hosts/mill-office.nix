{
  # The weighbridge's radio clock, on this machine's second port.
  services.timesyncd.servers = [ "192.168.77.2" ];

  # Tickets are legal documents, so the weighbridge is pinned.
  networking.hosts."192.168.77.3" = [ "weighbridge.mill.internal" ];
}
