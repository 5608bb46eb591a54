terraform {
  required_providers {
    nubes = {
      source = "tfsmith/nubes"
    }
  }
}

variable "api_token" {
  type      = string
  sensitive = true
}

provider "nubes" {
  api_token = var.api_token
}
