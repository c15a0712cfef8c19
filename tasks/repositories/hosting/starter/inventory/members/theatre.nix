# Wound up in 2024.
{
  number = 9;
  title = "Loft Theatre";
  status = "left";
  plan = "founder";
  contacts = [ "stage@loft.example" ];

  domains."loft.example" = { };
  sites.main.names = [
    "loft.example"
    "festival.millbrook.example"
  ];
}
