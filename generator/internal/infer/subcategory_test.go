package infer

import "testing"

func TestTagsBecomeHeadings(t *testing.T) {
	for tag, want := range map[string]string{
		"VpcService": "VPC", "ssh-key": "SSH key", "projectMetadata": "Project metadata", "service": "Service", "Peerings (networking/v1)": "Peerings",
		"Private NICs": "Private NICs", "IPs": "IPs", "DBaaS": "DBaaS", "OAuthService": "OAuth", "OAuthClientsApi": "OAuth clients", "DBaaSService": "DBaaS", "Диски": "Диски", "": "",
	} {
		if got := headingOf(tag); got != want {
			t.Errorf("%q gives %q, want %q", tag, got, want)
		}
	}
}
