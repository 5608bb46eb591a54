package shape

import "testing"

func TestSnake(t *testing.T) {
	for name, want := range map[string]string{
		"serialNumber": "serial_number", "ownerID": "owner_id", "userIDs": "user_ids", "HTTPProxy": "http_proxy", "ipv4Address": "ipv4_address",
		"max-load": "max_load", "a.b": "a_b", "3dModel": "_3d_model", "404": "_404", "@class": "at_class", "$ref": "dollar_ref",
		"naïve": "naive", "../..": "unnamed", "id__gte": "id__gte",
	} {
		if got := Snake(name); got != want {
			t.Errorf("Snake(%q) = %q, want %q", name, got, want)
		}
	}
}

func FuzzSnake(f *testing.F) {
	f.Add("-1 Größe/ID")
	f.Fuzz(func(t *testing.T, name string) {
		if got := Snake(name); !IsSnake(got) || Snake(got) != got {
			t.Fatalf("Snake(%q) = %q", name, got)
		}
	})
}
