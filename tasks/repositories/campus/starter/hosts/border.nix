{
  imports = [ ../modules/border ];

  boot.kernel.sysctl = {
    # The mirror of the satellite archive holds its connections open for days, but nothing else should.
    "net.netfilter.nf_conntrack_tcp_timeout_established" = 172800;
  };
}
