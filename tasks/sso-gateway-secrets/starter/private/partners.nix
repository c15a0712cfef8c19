{
  clientSecret = "dummy-partners-client-secret";
  cookieSecret = "dummy-partners-cookie-0000000000";
}
