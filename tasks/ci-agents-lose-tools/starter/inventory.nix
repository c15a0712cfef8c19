{
  url = "http://ci.internal:8080/";

  pools = {
    linux = {
      labels = [ "linux" ];
      tools = [
        "curl"
        "jq"
      ];
      environment = {
        LANG = "C.UTF-8";
        http_proxy = "http://proxy.internal:3128";
        https_proxy = "http://proxy.internal:3128";
        no_proxy = "localhost,127.0.0.1,.internal";
      };
    };
    java = {
      pools = [ "linux" ];
      labels = [ "java" ];
      tools = [
        "jdk21"
        "maven"
      ];
      environment.JAVA_OPTS = "-Xmx6g -Dfile.encoding=UTF-8";
    };
    native = {
      pools = [ "linux" ];
      labels = [
        "native"
        "c++"
      ];
      tools = [
        "cmake"
        "gnumake"
      ];
    };
  };

  hosts = {
    ci.controller = {
      pools = [ "linux" ];
      environment.MIRROR_INDEX = "https://git.internal/api/groups/platform/projects";
      properties."jenkins.install.runSetupWizard" = "false";
    };

    build1.workers = {
      main = {
        pools = [
          "java"
          "native"
        ];
        executors = 4;
      };
      legacy-17 = {
        pools = [ "java" ];
        tools = [ "jdk17" ];
        labels = [ "jdk17" ];
        description = "Billing's release branch";
      };
      plain = { };
    };
  };
}
