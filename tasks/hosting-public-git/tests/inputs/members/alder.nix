{
  number = 1;
  contacts = [ "office@alder.example" ];
  shell = true;
  sites.main = { };
  repositories = {
    notes.description = "Minutes & agendas";
    notes-private.description = "Payroll";
    "tools.v2".description = ''
      Scripts
      for the workshop
    '';
    diary.description = "Who has the key";
    empty = { };
    site.deploy.main = "main";
  };
}
