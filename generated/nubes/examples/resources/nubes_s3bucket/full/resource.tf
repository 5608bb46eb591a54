resource "nubes_s3bucket" "example" {
  bucket_name   = "logs"
  cors_all      = false
  list_all      = false
  max_size      = "-1"
  placement     = "HOT"
  read_all      = false
  resource_name = "example"
  s3_user_uid   = nubes_s3.example.id
}

resource "nubes_s3" "example" {
  display_name   = "team_storage"
  resource_name  = "example"
  resource_realm = "s3.msk-1.ngcloud.ru"
}
