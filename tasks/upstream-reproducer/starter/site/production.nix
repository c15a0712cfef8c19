strata: {
  tenants = {
    oakhollow = {
      quota = 5620;
      regions = strata.append [ "north" ];
    };
    marlowfield = {
      quota = 7340;
      features = strata.append [ "audit" ];
    };
    tessaly = {
      quota = 8815;
      burst = true;
    };
  };
  upstreams."vaultkeep.corvane.test".timeout = 90;
}
