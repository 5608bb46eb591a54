resource "nubes_s3" "example" {
  display_name           = "team_storage"
  max_buckets_per_user   = 1
  max_objects_per_bucket = 1
  max_size_gb_per_user   = 1
  resource_name          = "example"
  resource_realm         = "s3.msk-1.ngcloud.ru"
}
