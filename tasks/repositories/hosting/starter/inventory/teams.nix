# Working groups and federations. A grant names one as "@food".
{
  support = [
    "office"
    "hackspace"
  ];

  board = [
    "office"
    "housing"
    "credit-union"
    "bakery"
  ];

  growers = [
    "allotments"
    "orchard"
    "seeds"
  ];

  food = [
    "@growers"
    "bakery"
    "brewery"
    "foodbank"
  ];

  arts = [
    "choir"
    "cinema"
    "gallery"
    "theatre"
    "zine"
    "@festival"
  ];

  # The brewery sponsors the festival, and so takes no part in running it.
  festival = [
    "@arts"
    "@food"
    "radio"
    "-brewery"
  ];

  menders = [
    "bikes"
    "hackspace"
    "repair-cafe"
    "tool-library"
  ];

  # Those who have a say in how the shell host is run.
  shell-users = [
    "@plan:standard"
    "@support"
  ];
}
