package emulator

import (
	"maps"
	"regexp"
)

// defaultSparkProperties are what the service adds to every configSpark.
var defaultSparkProperties = map[string]any{
	"spark.eventLog.enabled": "true",
	"spark.master":           "k8s://https://kubernetes.default.svc",
}

var sparkSize = regexp.MustCompile(`(?i)^\d+([kmgtp]b?|b)?$`)

// acceptWorkload checks what the requests for a job and for a Connect have in common, and
// turns the image from its written form into its read form.
func (s *Server) acceptWorkload(document Object) error {
	s.normalise(document)
	for _, name := range []string{"driver", "server", "executor"} {
		process := asObject(document[name])
		switch {
		case process == nil:
		case !sparkSize.MatchString(process.Text("memory")):
			return invalidArgument("%s.memory: must be a size such as 512m or 1g", name)
		case process.integer("cores") < 1:
			return invalidArgument("%s.cores: must be at least 1", name)
		case process.integer("count") < 0 || process.integer("gpus") < 0:
			return invalidArgument("%s: count and gpus must not be negative", name)
		}
	}

	requested := asObject(document["baseImage"])
	if (requested == nil) == (document["customImage"] == nil) {
		return invalidArgument("exactly one of baseImage and customImage is required")
	}
	if requested == nil {
		return nil
	}
	image, err := s.entry(baseImages, "id", requested.Text("baseImageId"), "base image")
	if err != nil {
		return err
	}
	delete(requested, "baseImageId")
	maps.Copy(requested, image)
	return nil
}

func setFinalProperties(configuration Object) {
	final := maps.Clone(defaultSparkProperties)
	maps.Copy(final, asObject(configuration["configSpark"]))
	configuration["configSparkFinal"] = final
}

// publish gives a job or a Connect the internal and external address of one of its services.
func publish(r *record, service, hostPrefix, port string) {
	host := hostPrefix + "-" + r.id()
	r.document["internal"+service+"Url"] = host + ".internal.example.test" + port
	if r.parent.document["enabledExternalHost"] == true {
		r.document["external"+service+"Url"] = host + ".example.test" + port
	}
}
