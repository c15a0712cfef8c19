{
  networking.hostName = "edge";

  services.tunnels.instances.billing = {
    port = 5433;
    to = "billing.example.org:5432";
    public = true;
  };
}
