# Names, versions, licences and some dependencies of well-known Python packages.
lib:
let
  fact = pname: version: license: needs: meta:
    { inherit pname version needs; meta = meta // { license = lib.licenses.${license}; }; };
in
{
  aiohttp = fact "aiohttp" "3.13.5" "asl20" [ ] { };
  attrs = fact "attrs" "26.1.0" "mit" [ ] { };
  beautifulsoup4 = fact "beautifulsoup4" "4.14.3" "mit" [ ] { };
  certifi = fact "certifi" "2026.01.04" "isc" [ ] { };
  click = fact "click" "8.3.1" "bsd3" [ ] { };
  cryptography = fact "cryptography" "48.0.0" "asl20" [ ] { };
  cython = fact "cython" "3.2.4" "asl20" [ ] { mainProgram = "cython"; };
  django = fact "django" "5.2.15" "bsd3" [ ] { };
  flask = fact "flask" "3.1.2" "bsd3" [ "click" "jinja2" ] { mainProgram = "flask"; };
  flit-core = fact "flit-core" "3.12.0" "bsd3" [ ] { };
  hatch-vcs = fact "hatch-vcs" "0.5.0" "mit" [ ] { };
  hatchling = fact "hatchling" "1.29.0" "mit" [ ] { mainProgram = "hatchling"; };
  httpx = fact "httpx" "0.28.1" "bsd3" [ ] { mainProgram = "httpx"; };
  idna = fact "idna" "3.13" "bsd3" [ ] { };
  jinja2 = fact "jinja2" "3.1.6" "bsd3" [ "markupsafe" ] { };
  lxml = fact "lxml" "6.0.2" "bsd3" [ ] { };
  markupsafe = fact "markupsafe" "3.0.3" "bsd3" [ ] { };
  matplotlib = fact "matplotlib" "3.10.9" "psfl" [ ] { };
  mock = fact "mock" "5.2.0" "bsd2" [ ] { };
  numpy = fact "numpy" "2.4.4" "bsd3" [ ] { };
  packaging = fact "packaging" "26.1" "asl20" [ ] { };
  pandas = fact "pandas" "2.3.3" "bsd3" [ "numpy" "python-dateutil" ] { };
  pillow = fact "pillow" "12.2.0" "free" [ ] { };
  pip = fact "pip" "25.3" "mit" [ ] { mainProgram = "pip"; };
  poetry-core = fact "poetry-core" "2.3.2" "mit" [ ] { };
  pybind11 = fact "pybind11" "3.0.4" "bsd3" [ ] { mainProgram = "pybind11-config"; };
  pydantic = fact "pydantic" "2.12.5" "mit" [ ] { };
  pytest = fact "pytest" "9.0.3" "mit" [ ] { };
  pytest-asyncio = fact "pytest-asyncio" "1.3.0" "asl20" [ ] { };
  pytest-cov-stub = fact "pytest-cov-stub" "1.0.0" "mit" [ ] { };
  pytest-mock = fact "pytest-mock" "3.15.1" "mit" [ ] { };
  pytest-xdist = fact "pytest-xdist" "3.8.0" "mit" [ ] { };
  python-dateutil = fact "python-dateutil" "2.9.0.post0" "asl20" [ ] { };
  pyyaml = fact "pyyaml" "6.0.3" "mit" [ ] { };
  requests = fact "requests" "2.33.1" "asl20" [ "certifi" "idna" "urllib3" ] { };
  rich = fact "rich" "14.3.3" "mit" [ ] { };
  scikit-learn = fact "scikit-learn" "1.8.0" "bsd3" [ ] { };
  scipy = fact "scipy" "1.17.1" "bsd3" [ "numpy" ] { };
  setuptools = fact "setuptools" "80.10.1" "mit" [ ] { };
  setuptools-scm = fact "setuptools-scm" "9.2.2" "mit" [ ] { };
  six = fact "six" "1.17.0" "mit" [ ] { };
  tomli = fact "tomli" "2.4.0" "mit" [ ] { };
  torch = fact "torch" "2.12.0" "bsd3" [ ] { };
  tqdm = fact "tqdm" "4.67.1" "mit" [ ] { mainProgram = "tqdm"; };
  typing-extensions = fact "typing-extensions" "4.15.0" "psfl" [ ] { };
  urllib3 = fact "urllib3" "2.6.3" "mit" [ ] { };
  wheel = fact "wheel" "0.46.1" "mit" [ ] { mainProgram = "wheel"; };
}
