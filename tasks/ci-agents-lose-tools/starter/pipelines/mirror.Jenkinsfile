pipeline {
  agent { label 'built-in' }
  triggers { cron('H 3 * * *') }
  stages {
    stage('Mirror') {
      steps {
        sh 'git clone --mirror ssh://git@git.internal/platform.git'
        sh 'curl -fsS "$MIRROR_INDEX" | jq -r ".[].name" > platform.git/index'
        sh 'tar -czf platform.tar.gz platform.git'
      }
    }
  }
}
