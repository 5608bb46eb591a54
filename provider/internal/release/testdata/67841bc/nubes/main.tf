resource "nubes_s3" "test" {
  resource_name        = "files"
  resource_realm       = "s3.msk-1.ngcloud.ru"
  display_name         = "team_files"
  max_size_gb_per_user = 100
  max_buckets_per_user = 5
  delete_on_destroy    = true
}

resource "nubes_s3bucket" "test" {
  resource_name = "logs"
  s3_user_uid   = nubes_s3.test.resource_name
  bucket_name   = "logs"
}

resource "nubes_nodejs" "test" {
  resource_name   = "web"
  resource_realm  = "k8s-4-ext-nubes-ru"
  health_path     = ""
  git_revision    = "v1"
  resource_cpu    = 700
  resource_memory = 2048
  json_env        = jsonencode({ MODE = "hidden-value", PORT = 8080 })
}
