pipeline {
  agent { label 'linux && native' }
  stages {
    stage('Evaluate') {
      steps {
        sh 'nix-instantiate -A ci.config.system.build.toplevel -A build1.config.system.build.toplevel'
      }
    }
  }
}
