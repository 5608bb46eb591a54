resource "depot_crate" "rich" {
  name     = "Mixed Case"
  subject  = " Verse "
  note     = "to be removed"
  owner    = { login = "kim" }
  capacity = 10
  expires  = "2030-01-01T03:00:00+03:00"
  zone     = "north"
  seed     = "never-returned"
  tags     = ["b", "c", "a"]
  hosts    = ["one", "two"]
  labels   = { team = "red", stage = "test" }
  rules    = [{ port = 443, action = "ALLOW" }, { port = 80 }]
  mounts   = [{ path = "/z", access = "RW" }, { path = "/a" }, { path = "/m", access = "ro" }]
  settings = jsonencode({ depth = 2, nested = { on = true } })

  credentials = jsonencode({ user = "kim", token = "masked-member" })
  password    = "masked-secret"
  pin         = "hashed-secret"
  api_key     = "returned-secret"
  licence     = "unreturned-secret"

  signing_key_wo         = "write-only-secret"
  signing_key_wo_version = 1
}

# Imported, and never applied. The API has a note and a label that are not managed here.
resource "depot_crate" "imported" {
  name     = "found"
  capacity = 20
}

resource "depot_ticket" "custom" {
  code = "t1"
  text = "first text"
}
