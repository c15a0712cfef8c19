{
  clientSecret = "dummy-staff-client-secret";
  cookieSecret = "dummy-staff-cookie-0000000000000";
  sessionPassword = "dummy-staff-session-password";
  breakGlass = ''
    oncall:{SHA}AAAAAAAAAAAAAAAAAAAAAAAAAAA=
  '';
}
