resource "nubes_nodejs" "example" {
  app_version        = "23"
  domain             = "web01"
  git_path           = "https://github.com/xahys/testnode.git"
  health_path        = "/health"
  resource_cpu       = 500
  resource_instances = 1
  resource_memory    = 1024
  resource_name      = "example"
  resource_realm     = "k8s-4-ext-nubes-ru"

  json_env = jsonencode({
    MODE = "production"
  })
}
