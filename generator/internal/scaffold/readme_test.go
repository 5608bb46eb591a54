package scaffold

import (
	"testing"
	"testing/fstest"
)

func TestTheReadmeShowsTheResourceThatOthersNeed(t *testing.T) {
	const bin, shelf, tool = "resource \"bin\" {}\n", "resource \"shelf\" {}\n", "resource \"tool\" {}\n"
	examples := fstest.MapFS{}
	for name, text := range map[string]string{
		"resources/bin/resource.tf": bin + shelf, "resources/shelf/resource.tf": shelf, "resources/tool/resource.tf": tool,
		"actions/oil/action.tf": tool, "actions/whet/action.tf": tool,
	} {
		examples["examples/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	if got := string(must(centralExample(examples))); got != shelf {
		t.Errorf("got %q", got)
	}
}
