package sample

import (
	"encoding/json"
	"net/netip"
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

var (
	// hostInText follows a scheme or the at sign of an address.
	hostInText = regexp.MustCompile(`(://(?:[^/@\s]*@)?|\w@)([A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+)`)
	reserved   = regexp.MustCompile(`(?i)(^|\.)(example\.(com|net|org)|example|test|invalid|localhost)\.?(:\d+)?$`)
)

// Harmless rewrites an example so that a server which acts on it reaches nobody: each host lies in a reserved
// domain or range, and no embedded object has an id.
func Harmless(example json.RawMessage) json.RawMessage {
	document, err := jsonv.Parse(example)
	if err != nil || document == nil {
		return example
	}
	return []byte(jsonv.Text(harmless(document)))
}

func harmless(value any) any {
	switch typed := value.(type) {
	case map[string]any:
		for name, member := range typed {
			if typed[name] = harmless(member); shape.ID(name) {
				delete(typed, name)
			}
		}
	case []any:
		for i, item := range typed {
			typed[i] = harmless(item)
		}
	case string:
		if kind := addressKind(typed); kind == "hostname" || kind == "ipv4" {
			return reservedHost(typed)
		}
		return hostInText.ReplaceAllStringFunc(typed, func(found string) string {
			parts := hostInText.FindStringSubmatch(found)
			return parts[1] + reservedHost(parts[2])
		})
	}
	return value
}

func reservedHost(host string) string {
	address, err := netip.ParseAddr(host)
	switch {
	case reserved.MatchString(host) || address.IsLoopback() || address.IsUnspecified() || strings.HasPrefix(host, "192.0.2."):
		return host
	case err == nil:
		return "192.0.2.1"
	}
	return "example.com"
}
