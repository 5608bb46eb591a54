terraform {
  required_providers {
    cloudru = {
      source = "tfsmith/cloudru"
    }
  }
}

variable "auth_key_id" {
  type = string
}

variable "auth_secret" {
  type      = string
  sensitive = true
}

provider "cloudru" {
  auth_key_id = var.auth_key_id
  auth_secret = var.auth_secret
}
