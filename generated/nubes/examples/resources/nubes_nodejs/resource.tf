resource "nubes_nodejs" "example" {
  health_path    = "/health"
  resource_name  = "example"
  resource_realm = "k8s-4-ext-nubes-ru"

  json_env = jsonencode({
    MODE = "production"
  })
}
