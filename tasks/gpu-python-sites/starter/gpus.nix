# Each model's compute capability.
{
  T4 = "7.5";
  A100 = "8.0";
  L40S = "8.9";
  H100 = "9.0";
}
