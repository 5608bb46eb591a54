package cli

import "testing"

func TestTheReadmeShowsAWholeConfiguration(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.has(r.read("README.md"), "```terraform\n"+r.read("examples/provider/provider.tf")+"\n"+r.read("examples/resources/acme_shelf/resource.tf")+"```\n")
}
