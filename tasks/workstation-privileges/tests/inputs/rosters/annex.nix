# Accounts and groups of the host's own, exceptions, and absent subjects and targets. Each of u0 to u81 has a few
# refusals and permissions that overlap.
{
  hosts = {
    annex = { mounters = [ "@geo" "absent" "@nowhere" "guest" ]; };
    bench = { mounters = [ "*" ]; };
  };
  accounts = {
    surveyor = { team = "geo"; };
    geo = { team = "chem"; };
    chemist = { team = "chem"; groups = [ "suspended" ]; };
    head = { team = "wheel"; };
    guest = { groups = [ "gamemode" ]; };
    absent = { team = "geo"; hosts = [ "bench" ]; };
    cache = { system = true; };
    idle = { system = true; };
    deputy = { };
    runner = { };
    u0 = { groups = [ "wheel" ]; };
    u1 = { groups = [ ]; };
    u2 = { groups = [ ]; };
    u3 = { groups = [ ]; };
    u4 = { groups = [ ]; };
    u5 = { groups = [ ]; };
    u6 = { groups = [ ]; };
    u7 = { groups = [ "wheel" ]; };
    u8 = { groups = [ ]; };
    u9 = { groups = [ ]; };
    u10 = { groups = [ ]; };
    u11 = { groups = [ ]; };
    u12 = { groups = [ ]; };
    u13 = { groups = [ ]; };
    u14 = { groups = [ "wheel" ]; };
    u15 = { groups = [ ]; };
    u16 = { groups = [ ]; };
    u17 = { groups = [ ]; };
    u18 = { groups = [ ]; };
    u19 = { groups = [ ]; };
    u20 = { groups = [ ]; };
    u21 = { groups = [ "wheel" ]; };
    u22 = { groups = [ ]; };
    u23 = { groups = [ ]; };
    u24 = { groups = [ ]; };
    u25 = { groups = [ ]; };
    u26 = { groups = [ ]; };
    u27 = { groups = [ ]; };
    u28 = { groups = [ "wheel" ]; };
    u29 = { groups = [ ]; };
    u30 = { groups = [ ]; };
    u31 = { groups = [ ]; };
    u32 = { groups = [ ]; };
    u33 = { groups = [ ]; };
    u34 = { groups = [ ]; };
    u35 = { groups = [ "wheel" ]; };
    u36 = { groups = [ ]; };
    u37 = { groups = [ ]; };
    u38 = { groups = [ ]; };
    u39 = { groups = [ ]; };
    u40 = { groups = [ ]; };
    u41 = { groups = [ ]; };
    u42 = { groups = [ "wheel" ]; };
    u43 = { groups = [ ]; };
    u44 = { groups = [ ]; };
    u45 = { groups = [ ]; };
    u46 = { groups = [ ]; };
    u47 = { groups = [ ]; };
    u48 = { groups = [ ]; };
    u49 = { groups = [ "wheel" ]; };
    u50 = { groups = [ ]; };
    u51 = { groups = [ ]; };
    u52 = { groups = [ ]; };
    u53 = { groups = [ ]; };
    u54 = { groups = [ ]; };
    u55 = { groups = [ ]; };
    u56 = { groups = [ "wheel" ]; };
    u57 = { groups = [ ]; };
    u58 = { groups = [ ]; };
    u59 = { groups = [ ]; };
    u60 = { groups = [ ]; };
    u61 = { groups = [ ]; };
    u62 = { groups = [ ]; };
    u63 = { groups = [ "wheel" ]; };
    u64 = { groups = [ ]; };
    u65 = { groups = [ ]; };
    u66 = { groups = [ ]; };
    u67 = { groups = [ ]; };
    u68 = { groups = [ ]; };
    u69 = { groups = [ ]; };
    u70 = { groups = [ ]; };
    u71 = { groups = [ ]; };
    u72 = { groups = [ ]; };
    u73 = { groups = [ "wheel" ]; };
    u74 = { groups = [ "wheel" ]; };
    u75 = { groups = [ "wheel" ]; };
    u76 = { groups = [ ]; };
    u77 = { groups = [ ]; };
    u78 = { groups = [ ]; };
    u79 = { groups = [ ]; };
    u80 = { groups = [ ]; };
    u81 = { groups = [ ]; };
  };
  grants = [
    { who = [ "u0" ]; programs = [ "/" "/opt/a/b/" ]; as = [ ]; from = "anywhere"; result = "auth_admin"; }
    { who = [ "u0" ]; programs = [ "/opt/a/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u0" ]; programs = [ "/opt/a/" ]; as = [ "root" "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u1" ]; programs = [ "/opt/a/x" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u1" ]; programs = [ "/opt/" ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u1" ]; programs = [ "/opt/a/x" ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u1" ]; programs = [ "/opt/a/" ]; as = [ "ops" ]; from = "console"; result = "auth_admin"; }
    { who = [ "u2" ]; programs = [ "/opt/a/x" ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u2" ]; programs = [ "/opt/a/" ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u2" ]; programs = [ ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u2" ]; programs = [ "/opt/ab" ]; as = [ "root" "ops" ]; from = "console"; result = "no"; }
    {
      who = [ "u2" ];
      programs = [ "/opt/a" "/opt/a/x" ];
      as = [ ];
      from = "console";
      result = "auth_self";
    }
    { who = [ "u3" ]; programs = [ ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u3" ]; programs = [ "/" ]; as = [ "ops" ]; from = "remote"; result = "auth_admin"; }
    { who = [ "u4" ]; programs = [ "/opt/a/xy" ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u4" ]; programs = [ "/opt/a" ]; as = [ "root" ]; from = "anywhere"; result = "no"; }
    { who = [ "u4" ]; programs = [ "/opt/ab" ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u4" ]; programs = [ "/opt/a/b/x" ]; as = [ ]; from = "anywhere"; result = "auth_admin"; }
    { who = [ "u5" ]; programs = [ "/opt/a/xy" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u5" ]; programs = [ "/opt/a/b/" ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u5" ]; programs = [ ]; as = [ "root" ]; from = "anywhere"; result = "auth_self"; }
    { who = [ "u6" ]; programs = [ ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u6" ]; programs = [ "/opt/a/x" ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u6" ]; programs = [ "/opt/a/xy" ]; as = [ "root" "ops" ]; from = "console"; result = "no"; }
    {
      who = [ "u6" ];
      programs = [ "/opt/a/b/" ];
      as = [ "root" "ops" ];
      from = "anywhere";
      result = "auth_self";
    }
    { who = [ "u7" ]; programs = [ "/opt/" ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u7" ];
      programs = [ "/opt/a/b/x" ];
      as = [ "root" ];
      from = "anywhere";
      result = "auth_self";
    }
    { who = [ "u8" ]; programs = [ "/opt/a/xy" "/opt/a/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u8" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u8" ]; programs = [ ]; as = [ "ops" ]; from = "remote"; result = "auth_admin"; }
    {
      who = [ "u9" ];
      programs = [ "/opt/ab" "/opt/a" ];
      as = [ ];
      from = "anywhere";
      result = "auth_self";
    }
    { who = [ "u9" ]; programs = [ "/opt/a/xy" "/opt/a" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u9" ]; programs = [ "/opt/" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u10" ]; programs = [ "/opt/ab" ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u10" ]; programs = [ "/opt/" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u10" ]; programs = [ "/opt/a/xy" ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u10" ]; programs = [ "/opt/ab" ]; as = [ "root" ]; from = "anywhere"; result = "no"; }
    { who = [ "u10" ]; programs = [ "/opt/" ]; as = [ "root" ]; from = "anywhere"; result = "auth_admin"; }
    { who = [ "u11" ]; programs = [ ]; as = [ "root" "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u11" ]; programs = [ ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u11" ]; programs = [ "/opt/a/b/x" ]; as = [ "root" ]; from = "remote"; result = "no"; }
    { who = [ "u11" ]; programs = [ "/opt/ab" ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u11" ];
      programs = [ "/opt/a/b/x" ];
      as = [ "root" "ops" ];
      from = "remote";
      result = "yes";
    }
    { who = [ "u12" ]; programs = [ "/opt/" ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u12" ]; programs = [ "/opt/" ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u12" ]; programs = [ "/opt/ab" "/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u12" ]; programs = [ "/opt/a/x" ]; as = [ ]; from = "console"; result = "yes"; }
    { who = [ "u13" ]; programs = [ "/opt/a/xy" "/opt/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u13" ]; programs = [ "/" ]; as = [ "root" "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u13" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u13" ]; programs = [ ]; as = [ "root" "ops" ]; from = "console"; result = "no"; }
    { who = [ "u13" ]; programs = [ "/opt/" ]; as = [ "root" ]; from = "anywhere"; result = "auth_admin"; }
    { who = [ "u14" ]; programs = [ "/opt/a/b/x" ]; as = [ ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u14" ];
      programs = [ "/opt/ab" "/opt/a/xy" ];
      as = [ "root" ];
      from = "remote";
      result = "yes";
    }
    { who = [ "u15" ]; programs = [ "/opt/a/" "/" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u15" ]; programs = [ "/opt/ab" "/opt/a" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u15" ]; programs = [ "/opt/a" ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u15" ]; programs = [ "/opt/a/b/x" ]; as = [ ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u15" ];
      programs = [ "/opt/a/b/x" ];
      as = [ "root" "ops" ];
      from = "console";
      result = "auth_self";
    }
    { who = [ "u16" ]; programs = [ "/opt/" ]; as = [ "root" ]; from = "anywhere"; result = "no"; }
    { who = [ "u16" ]; programs = [ ]; as = [ "root" "ops" ]; from = "remote"; result = "auth_admin"; }
    { who = [ "u17" ]; programs = [ "/opt/ab" ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u17" ]; programs = [ "/opt/a/x" ]; as = [ ]; from = "anywhere"; result = "auth_admin"; }
    { who = [ "u18" ]; programs = [ "/opt/a/x" ]; as = [ "root" ]; from = "console"; result = "yes"; }
    { who = [ "u18" ]; programs = [ "/opt/a/x" ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u18" ];
      programs = [ "/opt/a/x" "/opt/a/b/" ];
      as = [ "ops" ];
      from = "console";
      result = "no";
    }
    {
      who = [ "u18" ];
      programs = [ "/opt/a/b/" "/opt/a" ];
      as = [ "ops" ];
      from = "remote";
      result = "no";
    }
    { who = [ "u19" ]; programs = [ ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u19" ]; programs = [ "/opt/a/b/x" ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u19" ]; programs = [ "/opt/a/b/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u19" ]; programs = [ ]; as = [ "root" ]; from = "anywhere"; result = "yes"; }
    { who = [ "u20" ]; programs = [ "/opt/a/" "/" ]; as = [ ]; from = "remote"; result = "no"; }
    {
      who = [ "u20" ];
      programs = [ "/opt/a/b/" ];
      as = [ "root" "ops" ];
      from = "anywhere";
      result = "no";
    }
    {
      who = [ "u20" ];
      programs = [ "/opt/a/xy" "/opt/a/b/" ];
      as = [ "root" ];
      from = "anywhere";
      result = "auth_admin";
    }
    { who = [ "u21" ]; programs = [ "/opt/ab" "/" ]; as = [ "root" ]; from = "console"; result = "no"; }
    {
      who = [ "u21" ];
      programs = [ "/opt/ab" "/opt/" ];
      as = [ "root" ];
      from = "anywhere";
      result = "no";
    }
    {
      who = [ "u21" ];
      programs = [ "/" "/opt/a/b/x" ];
      as = [ "root" "ops" ];
      from = "remote";
      result = "no";
    }
    { who = [ "u21" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "auth_self"; }
    { who = [ "u22" ]; programs = [ "/opt/a/" ]; as = [ "root" ]; from = "remote"; result = "no"; }
    { who = [ "u22" ]; programs = [ "/opt/a" ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u22" ]; programs = [ "/opt/a/xy" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u22" ]; programs = [ "/opt/" ]; as = [ ]; from = "remote"; result = "auth_admin"; }
    { who = [ "u23" ]; programs = [ ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u23" ]; programs = [ "/opt/a/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u23" ]; programs = [ "/opt/a/" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u23" ]; programs = [ ]; as = [ "root" ]; from = "anywhere"; result = "auth_admin"; }
    {
      who = [ "u24" ];
      programs = [ "/opt/a/x" "/opt/a/" ];
      as = [ "ops" ];
      from = "console";
      result = "no";
    }
    { who = [ "u24" ]; programs = [ ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u24" ];
      programs = [ "/opt/a/x" "/opt/a/xy" ];
      as = [ "root" ];
      from = "remote";
      result = "auth_admin";
    }
    { who = [ "u25" ]; programs = [ "/opt/a/x" "/" ]; as = [ "root" ]; from = "remote"; result = "no"; }
    { who = [ "u25" ]; programs = [ "/opt/ab" ]; as = [ "root" ]; from = "anywhere"; result = "auth_self"; }
    { who = [ "u26" ]; programs = [ "/opt/" "/opt/a/b/" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u26" ]; programs = [ "/opt/a/" ]; as = [ ]; from = "anywhere"; result = "auth_admin"; }
    {
      who = [ "u27" ];
      programs = [ "/" "/opt/a/x" ];
      as = [ "root" "ops" ];
      from = "remote";
      result = "auth_self";
    }
    { who = [ "u27" ]; programs = [ "/opt/a/xy" ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u28" ]; programs = [ "/opt/a/" ]; as = [ "root" "ops" ]; from = "console"; result = "no"; }
    { who = [ "u28" ]; programs = [ "/opt/ab" ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u28" ]; programs = [ "/opt/a/b/" ]; as = [ "ops" ]; from = "console"; result = "auth_self"; }
    { who = [ "u29" ]; programs = [ ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u29" ]; programs = [ ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u29" ]; programs = [ "/opt/a/b/x" "/opt/a/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u29" ]; programs = [ "/" "/opt/a/xy" ]; as = [ ]; from = "anywhere"; result = "auth_admin"; }
    { who = [ "u30" ]; programs = [ "/opt/a/x" ]; as = [ "root" ]; from = "anywhere"; result = "no"; }
    { who = [ "u30" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "auth_admin"; }
    { who = [ "u31" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u31" ];
      programs = [ "/opt/a/x" "/opt/a/xy" ];
      as = [ "root" ];
      from = "anywhere";
      result = "no";
    }
    { who = [ "u31" ]; programs = [ "/opt/a/b/" ]; as = [ "root" "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u31" ]; programs = [ ]; as = [ ]; from = "remote"; result = "auth_self"; }
    { who = [ "u32" ]; programs = [ "/" ]; as = [ "root" ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u32" ];
      programs = [ "/opt/a/b/x" "/opt/a/x" ];
      as = [ ];
      from = "anywhere";
      result = "auth_self";
    }
    { who = [ "u33" ]; programs = [ "/opt/a/b/x" ]; as = [ "root" "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u33" ]; programs = [ "/opt/a/xy" ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u33" ]; programs = [ ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u33" ]; programs = [ "/opt/a/b/" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u33" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "auth_admin"; }
    {
      who = [ "u34" ];
      programs = [ "/opt/a/xy" ];
      as = [ "root" "ops" ];
      from = "anywhere";
      result = "no";
    }
    { who = [ "u34" ]; programs = [ "/opt/" ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u34" ]; programs = [ "/opt/a/" ]; as = [ ]; from = "anywhere"; result = "yes"; }
    { who = [ "u35" ]; programs = [ "/opt/a/x" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u35" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u35" ]; programs = [ "/opt/" ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u35" ]; programs = [ "/opt/a/b/x" ]; as = [ ]; from = "anywhere"; result = "yes"; }
    { who = [ "u36" ]; programs = [ "/opt/a" ]; as = [ ]; from = "anywhere"; result = "yes"; }
    { who = [ "u36" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u37" ]; programs = [ "/" "/opt/a" ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u37" ]; programs = [ "/opt/ab" ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u37" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u37" ]; programs = [ "/opt/a/xy" ]; as = [ "root" ]; from = "anywhere"; result = "no"; }
    { who = [ "u37" ]; programs = [ "/opt/a/xy" ]; as = [ "ops" ]; from = "console"; result = "auth_self"; }
    { who = [ "u38" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u38" ]; programs = [ "/opt/a/x" ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u38" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u38" ]; programs = [ "/opt/a/b/" ]; as = [ "root" ]; from = "remote"; result = "yes"; }
    {
      who = [ "u39" ];
      programs = [ "/opt/a/x" "/" ];
      as = [ "root" "ops" ];
      from = "remote";
      result = "no";
    }
    { who = [ "u39" ]; programs = [ "/opt/a/b/x" ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u39" ]; programs = [ "/opt/a" ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u39" ]; programs = [ "/opt/a/" ]; as = [ "root" ]; from = "console"; result = "auth_admin"; }
    { who = [ "u40" ]; programs = [ ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u40" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "auth_admin"; }
    { who = [ "u41" ]; programs = [ ]; as = [ ]; from = "remote"; result = "no"; }
    {
      who = [ "u41" ];
      programs = [ "/opt/a/xy" "/opt/a/x" ];
      as = [ "ops" ];
      from = "anywhere";
      result = "no";
    }
    { who = [ "u41" ]; programs = [ "/opt/a/x" ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u41" ]; programs = [ "/opt/ab" ]; as = [ "root" ]; from = "console"; result = "yes"; }
    { who = [ "u42" ]; programs = [ "/opt/a/b/" ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u42" ]; programs = [ ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u42" ]; programs = [ "/opt/a/xy" ]; as = [ "root" "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u42" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "yes"; }
    { who = [ "u43" ]; programs = [ "/opt/" ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u43" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u43" ];
      programs = [ "/opt/a/b/" ];
      as = [ "ops" ];
      from = "anywhere";
      result = "auth_self";
    }
    { who = [ "u44" ]; programs = [ "/opt/a/xy" ]; as = [ "root" "ops" ]; from = "console"; result = "no"; }
    { who = [ "u44" ]; programs = [ ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u44" ]; programs = [ "/opt/" "/" ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u44" ]; programs = [ ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u44" ]; programs = [ ]; as = [ "root" "ops" ]; from = "anywhere"; result = "auth_self"; }
    { who = [ "u45" ]; programs = [ "/" ]; as = [ "ops" ]; from = "remote"; result = "yes"; }
    { who = [ "u45" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u45" ]; programs = [ "/opt/a/x" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u46" ]; programs = [ "/opt/a/x" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u46" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "auth_self"; }
    { who = [ "u47" ]; programs = [ ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u47" ]; programs = [ "/opt/a/b/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u47" ]; programs = [ ]; as = [ "ops" ]; from = "anywhere"; result = "yes"; }
    { who = [ "u48" ]; programs = [ "/" ]; as = [ "root" "ops" ]; from = "console"; result = "no"; }
    { who = [ "u48" ]; programs = [ "/opt/a/x" ]; as = [ "ops" ]; from = "console"; result = "auth_admin"; }
    { who = [ "u49" ]; programs = [ "/opt/a" ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u49" ]; programs = [ ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u49" ]; programs = [ "/opt/a" ]; as = [ "root" ]; from = "anywhere"; result = "no"; }
    { who = [ "u49" ]; programs = [ "/opt/a/x" ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u49" ]; programs = [ "/opt/a/xy" ]; as = [ "ops" ]; from = "remote"; result = "auth_admin"; }
    { who = [ "u50" ]; programs = [ "/opt/a/b/x" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u50" ]; programs = [ ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u50" ]; programs = [ "/opt/a/x" ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u50" ]; programs = [ "/opt/" ]; as = [ "ops" ]; from = "anywhere"; result = "yes"; }
    { who = [ "u51" ]; programs = [ "/opt/a/xy" ]; as = [ ]; from = "console"; result = "no"; }
    {
      who = [ "u51" ];
      programs = [ "/opt/ab" "/opt/a/xy" ];
      as = [ "root" "ops" ];
      from = "remote";
      result = "auth_self";
    }
    { who = [ "u52" ]; programs = [ "/opt/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u52" ]; programs = [ ]; as = [ "root" "ops" ]; from = "anywhere"; result = "auth_self"; }
    {
      who = [ "u53" ];
      programs = [ "/opt/" "/opt/a/xy" ];
      as = [ "root" ];
      from = "console";
      result = "no";
    }
    { who = [ "u53" ]; programs = [ "/opt/a/x" ]; as = [ ]; from = "console"; result = "no"; }
    {
      who = [ "u53" ];
      programs = [ "/opt/a/" ];
      as = [ "root" "ops" ];
      from = "anywhere";
      result = "auth_self";
    }
    { who = [ "u54" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "auth_self"; }
    { who = [ "u54" ]; programs = [ "/opt/" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u54" ]; programs = [ ]; as = [ "root" "ops" ]; from = "remote"; result = "no"; }
    {
      who = [ "u54" ];
      programs = [ "/" "/opt/a/" ];
      as = [ "root" "ops" ];
      from = "anywhere";
      result = "no";
    }
    { who = [ "u55" ]; programs = [ "/opt/ab" ]; as = [ "root" ]; from = "remote"; result = "no"; }
    { who = [ "u55" ]; programs = [ "/opt/ab" ]; as = [ ]; from = "console"; result = "no"; }
    {
      who = [ "u55" ];
      programs = [ "/" "/opt/a/" ];
      as = [ "root" "ops" ];
      from = "remote";
      result = "no";
    }
    { who = [ "u55" ]; programs = [ "/opt/a/xy" ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u55" ];
      programs = [ "/opt/a/b/" "/opt/a/" ];
      as = [ "root" ];
      from = "anywhere";
      result = "auth_admin";
    }
    { who = [ "u56" ]; programs = [ "/opt/a" ]; as = [ ]; from = "console"; result = "no"; }
    {
      who = [ "u56" ];
      programs = [ "/opt/a" "/opt/ab" ];
      as = [ "ops" ];
      from = "anywhere";
      result = "no";
    }
    {
      who = [ "u56" ];
      programs = [ "/opt/" "/opt/ab" ];
      as = [ "root" ];
      from = "remote";
      result = "auth_admin";
    }
    { who = [ "u57" ]; programs = [ "/opt/a/x" ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u57" ]; programs = [ "/opt/a/b/" ]; as = [ "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u57" ]; programs = [ "/opt/a" ]; as = [ "root" "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u57" ]; programs = [ "/" ]; as = [ ]; from = "remote"; result = "auth_self"; }
    { who = [ "u58" ]; programs = [ "/opt/" ]; as = [ "root" "ops" ]; from = "console"; result = "no"; }
    { who = [ "u58" ]; programs = [ "/opt/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u58" ]; programs = [ "/opt/a/x" ]; as = [ "root" ]; from = "console"; result = "auth_self"; }
    { who = [ "u59" ]; programs = [ "/opt/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u59" ]; programs = [ "/opt/a/" "/opt/a/xy" ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u59" ]; programs = [ ]; as = [ "ops" ]; from = "anywhere"; result = "yes"; }
    { who = [ "u60" ]; programs = [ ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u60" ]; programs = [ "/opt/" ]; as = [ "ops" ]; from = "remote"; result = "no"; }
    {
      who = [ "u60" ];
      programs = [ "/opt/a/b/x" ];
      as = [ "root" ];
      from = "remote";
      result = "auth_admin";
    }
    { who = [ "u61" ]; programs = [ "/opt/a/" ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u61" ]; programs = [ "/opt/a/" ]; as = [ ]; from = "console"; result = "no"; }
    { who = [ "u61" ]; programs = [ ]; as = [ "root" "ops" ]; from = "anywhere"; result = "yes"; }
    { who = [ "u62" ]; programs = [ ]; as = [ "root" "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u62" ]; programs = [ "/opt/a/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u62" ]; programs = [ "/opt/ab" "/" ]; as = [ ]; from = "anywhere"; result = "yes"; }
    {
      who = [ "u63" ];
      programs = [ "/opt/a/b/x" "/opt/ab" ];
      as = [ ];
      from = "console";
      result = "auth_self";
    }
    { who = [ "u63" ]; programs = [ "/opt/a" ]; as = [ "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u64" ]; programs = [ "/opt/ab" ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u64" ]; programs = [ "/opt/a/" ]; as = [ ]; from = "anywhere"; result = "yes"; }
    { who = [ "u65" ]; programs = [ "/opt/a/x" ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u65" ]; programs = [ ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u65" ]; programs = [ "/opt/" ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u65" ]; programs = [ ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u65" ]; programs = [ "/opt/a/b/" ]; as = [ ]; from = "anywhere"; result = "yes"; }
    { who = [ "u66" ]; programs = [ "/opt/a/b/" "/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    {
      who = [ "u66" ];
      programs = [ "/opt/a/b/x" "/opt/a/x" ];
      as = [ "root" "ops" ];
      from = "console";
      result = "no";
    }
    { who = [ "u66" ]; programs = [ "/opt/a" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u66" ]; programs = [ "/opt/a/b/x" ]; as = [ ]; from = "anywhere"; result = "yes"; }
    { who = [ "u67" ]; programs = [ "/opt/a/x" ]; as = [ "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u67" ]; programs = [ "/" ]; as = [ "root" "ops" ]; from = "remote"; result = "no"; }
    { who = [ "u67" ]; programs = [ "/opt/a/b/x" ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u67" ]; programs = [ "/opt/a/b/" "/" ]; as = [ ]; from = "anywhere"; result = "no"; }
    { who = [ "u67" ]; programs = [ "/opt/a" ]; as = [ "ops" ]; from = "remote"; result = "auth_admin"; }
    { who = [ "u68" ]; programs = [ ]; as = [ "root" ]; from = "console"; result = "no"; }
    { who = [ "u68" ]; programs = [ ]; as = [ "ops" ]; from = "console"; result = "no"; }
    { who = [ "u68" ]; programs = [ ]; as = [ ]; from = "remote"; result = "no"; }
    { who = [ "u68" ]; programs = [ "/opt/ab" ]; as = [ "root" "ops" ]; from = "anywhere"; result = "no"; }
    { who = [ "u68" ]; programs = [ ]; as = [ "root" ]; from = "anywhere"; result = "auth_admin"; }
    { who = [ "u69" ]; programs = [ "/" "/opt/a/x" ]; as = [ ]; from = "remote"; result = "no"; }
    {
      who = [ "u69" ];
      programs = [ "/opt/a/b/" "/opt/ab" ];
      as = [ "root" ];
      from = "console";
      result = "no";
    }
    {
      who = [ "u69" ];
      programs = [ "/opt/a/xy" "/opt/" ];
      as = [ "ops" ];
      from = "anywhere";
      result = "auth_admin";
    }
    { who = [ "u70" ]; result = "no"; from = "console"; }
    { who = [ "u70" ]; result = "no"; from = "remote"; }
    { who = [ "u70" ]; }
    { who = [ "u71" ]; result = "no"; as = [ "root" ]; }
    { who = [ "u71" ]; result = "no"; as = [ "ops" ]; }
    { who = [ "u71" ]; as = [ "root" "ops" ]; }
    { who = [ "u72" ]; result = "no"; programs = [ "/" ]; }
    { who = [ "u72" ]; }
    { who = [ "u73" ]; result = "no"; programs = [ "/" ]; as = [ ]; }
    { who = [ "u74" ]; result = "no"; }
    { who = [ "u75" ]; result = "no"; as = [ ]; }
    { who = [ "u76" ]; result = "no"; programs = [ "/opt/a" ]; }
    { who = [ "u76" ]; programs = [ "/opt/a/x" "/opt/a" ]; }
    { who = [ "u77" ]; result = "no"; programs = [ "/opt/a/x" ]; }
    { who = [ "u77" ]; programs = [ "/opt/a/" ]; }
    { who = [ "u78" ]; result = "no"; hosts = [ "bench" ]; }
    { who = [ "u78" ]; }
    { who = [ "u79" ]; hosts = [ ]; }
    { who = [ "u80" ]; result = "no"; programs = [ "/x" ]; }
    { who = [ "u80" ]; }
    { who = [ "u81" ]; result = "no"; as = [ "x" ]; }
    { who = [ "u81" ]; as = [ ]; }
    { who = [ "deputy" ]; as = [ "absent" "retired" ]; }
    { who = [ "runner" ]; as = [ "absent" "sync-1" ]; }
    { who = [ "fitter" "demo" "agent" "keyed" "locked" "idle" ]; as = [ ]; result = "auth_self"; }
    { who = [ "idle" ]; }
    { who = [ "@chem" "absent" "@nowhere" ]; except = [ "@suspended" ]; programs = [ "/opt/x" ]; }
    { who = [ "*" ]; except = [ "@wheel" "robot-7" "@night" ]; as = [ ]; result = "no"; }
    { who = [ "@geo" "robot-7" "@night" ]; result = "auth_admin"; }
  ];
  mounts = {
    a = { remote = "store:x"; where = "/srv/cache"; account = "cache"; };
    b = { remote = "store:x"; where = "/srv/idle"; account = "idle"; hosts = [ "bench" ]; shared = true; };
    c = { remote = "store:x"; where = "/srv/sync-1"; account = "sync-1"; };
  };
}
