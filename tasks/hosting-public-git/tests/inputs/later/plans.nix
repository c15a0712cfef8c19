{
  basic.limits.sites = 1;
}
