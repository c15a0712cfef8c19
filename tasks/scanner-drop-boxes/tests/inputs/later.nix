# A later inventory of harbour.
let
  key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAC";
in
{
  harbour = {
    networks = [ "172.16.8.0/22" "192.0.2.128/25" "2001:db8:8::/61" ];
    staff = builtins.listToAttrs (map (name: { inherit name; value = { inherit key; }; })
      [ "desk" "desk-2" "audit" "temp" "reception" "payroll" "manager" ]);
    boxes = {
      Post = { readers = [ "payroll" ]; viewers = [ "manager" ]; };
      Payroll = { readers = [ "payroll" ]; viewers = [ "audit" ]; days = 1; };
      "Front desk" = { readers = [ "desk" "audit" ]; viewers = [ "audit" "desk-2" ]; days = 90; };
      "front-desk".readers = [ "desk-2" "audit" ];
      "Doctor's post (100%done)".readers = [ "desk" ];
      "Letters to and from insurers, R&D, 2025".readers = [ "desk-2" ];
      "Letters to and from insurers, R&D, 2026" = { readers = [ ]; viewers = [ "desk" ]; };
      wheel.readers = [ "audit" ];
    };
    scanners = {
      mfp-lobby.box = "Post";
      mfp-upstairs.box = "Payroll";
      mfp.box = "Front desk";
      mfp-1 = { box = "Front desk"; from = [ "172.16.8.1" "2001:db8:9::1" ]; };
      mfp-10 = { box = "front-desk"; from = [ "198.51.100.64/27" "172.16.8.10/32" ]; retired = false; };
      post = { box = "Doctor's post (100%done)"; from = [ "2001:db8:8:4::/64" ]; };
      users = { box = "Letters to and from insurers, R&D, 2026"; from = [ "10.0.0.0/8" ]; };
      stored = { box = "front-desk"; from = [ ]; };
      gone = { box = "front-desk"; from = [ "172.16.8.1" ]; retired = true; };
    };
  };
}
