resource "nubes_vc_org" "example" {
  resource_name = "acme"

  # Take over the organisation if it was made in the web console, and leave it running on destroy.
  adopt_existing_on_create = true
  keep_on_destroy          = true
}
