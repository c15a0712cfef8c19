# Who may open connections to whom. Every router enforces all of it.
[
  {
    why = "Staff and servers use the internet";
    from = [
      "office"
      "labs"
      "servers"
      "cluster"
      "dmz"
      "transit"
    ];
    to = [ "internet" ];
    anything = true;
  }
  {
    why = "Visitors get the internet and nothing of ours";
    from = [ "guest" ];
    to = [ "internet" ];
    anything = true;
  }
  {
    why = "Public sites";
    from = [ "anywhere" ];
    to = [ "www" ];
    tcp = [
      80
      443
    ];
  }
  {
    why = "The way in";
    from = [ "anywhere" ];
    to = [ "bastion" ];
    tcp = [ 22 ];
  }
  {
    why = "The consortium's tunnel";
    from = [ "internet" ];
    to = [ "consortium-vpn" ];
    udp = [
      500
      4500
    ];
  }
  {
    why = "Names, leases and time";
    from = [ "campus" ];
    to = [
      "ns1"
      "10.20.1.123"
    ];
    tcp = [ 53 ];
    udp = [
      53
      67
      123
    ];
  }
  {
    why = "Renewed leases";
    from = [ "ns1" ];
    to = [ "campus" ];
    udp = [ 68 ];
  }
  {
    why = "Desks and benches use the machine room";
    from = [
      "office"
      "labs"
    ];
    to = [
      "servers"
      "head"
    ];
    anything = true;
  }
  {
    why = "Printing from the benches";
    from = [ "labs" ];
    to = [
      "print-east"
      "plotter"
    ];
    tcp = [
      631
      9100
    ];
  }
  {
    why = "Jobs and instruments check out licences";
    from = [
      "cluster"
      "microscopy"
      "massspec"
    ];
    to = [ "licences" ];
    tcp = [
      27000
      27001
    ];
  }
  {
    why = "Onward from the bastion, which has its own list for each team";
    from = [ "bastion" ];
    to = [ "campus" ];
    tcp = [
      22
      443
      3389
    ];
  }
  {
    why = "Remote desktop to the instruments";
    from = [ "office" ];
    to = [
      "microscopy"
      "sequencer"
    ];
    tcp = [ 3389 ];
  }
  {
    why = "The lab gateway hands in data, and the web server fetches what is published";
    from = [
      "labgw"
      "www"
    ];
    to = [ "files" ];
    tcp = [ 873 ];
  }
  {
    why = "The lake station sends its readings";
    from = [ "10.20.48.0/24" ];
    to = [ "files" ];
    tcp = [ 873 ];
  }
  {
    why = "Model runs are exchanged with the consortium";
    from = [
      "cluster"
      "files"
    ];
    to = [ "172.22.0.0/16" ];
    anything = true;
  }
  {
    why = "The status page tries our services";
    from = [ "www" ];
    to = [
      "servers"
      "mgmt"
      "head"
    ];
    tcp = [
      22
      53
      389
      443
      27000
    ];
  }
  {
    why = "The file server reports its backups";
    from = [ "files" ];
    to = [ "www" ];
    udp = [ 5140 ];
  }
]
