package sample

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

func TestReadableValuesSuitTheirAttribute(t *testing.T) {
	for name, c := range map[string]struct {
		attribute, want string
		tells           bool
	}{
		"netmask":          {`"name":"netmask","type":"string","format":"ipv4"`, `"255.255.255.0"`, true},
		"address":          {`"name":"start_ip","type":"string"`, `"192.0.2.10"`, true},
		"end of a range":   {`"name":"end_ip","type":"string"`, `"192.0.2.200"`, true},
		"quoted example":   {`"name":"uri","type":"string","description":"Where to knock, for example '/status'."`, `"/status"`, true},
		"quoted choices":   {`"name":"level","type":"string","description":"The valid values are \"low\", \"high\"."`, `"low"`, true},
		"listed choices":   {`"name":"op","type":"string","description":"Valid operators are In, NotIn and Exists."`, `"In"`, true},
		"quoted template":  {`"name":"ref","type":"string","description":"Such as 'shelves/{shelf}'."`, `"example"`, false},
		"time of day":      {`"name":"time","type":"string","limits":{"min_length":"8","max_length":"8"}`, `"03:00:00"`, true},
		"seconds":          {`"name":"jitter","type":"string","limits":{"pattern":"^-?\\d+(\\.\\d+)?s$"}`, `"60s"`, true},
		"port":             {`"name":"target_port","type":"integer","limits":{"min":"1"}`, `443`, true},
		"size":             {`"name":"size","type":"integer","description":"In GiB."`, `20`, true},
		"size within most": {`"name":"size","type":"integer","description":"In GiB.","limits":{"min":"2","max":"8"}`, `2`, true},
		"unset member":     {`"name":"tier","type":"string","api_default":"\"unknown_tier\"","limits":{"one_of":["unknown_tier","gold"]}`, `"gold"`, true},
		"drastic switch":   {`"name":"skip_verify","type":"bool"`, `false`, false},
		"any word":         {`"name":"vendor","type":"string"`, `"example"`, false},
		"any number":       {`"name":"speed","type":"integer"`, `1`, false},
		"any id":           {`"name":"site","type":"string","format":"uuid"`, `"00000000-0000-4000-8000-000000000001"`, false},
		"any JSON":         {`"name":"extra","type":"json"`, `"{\"key\":\"value\"}"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			b := parse[description.Block](t, `{"attributes":[{"mode":"required",`+c.attribute+`}]}`)
			config, err := Arguments(b, Options{Readable: true})
			path := b.Attributes[0].Name
			if got, tells := asJSON(t, config.GetAttr(path)), Telling(b, nil)[path]; err != nil || got != c.want || tells != c.tells {
				t.Errorf("got %s, telling %t, %v; want %s, %t", got, tells, err, c.want, c.tells)
			}
		})
	}
}
