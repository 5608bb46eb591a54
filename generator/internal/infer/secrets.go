package infer

import "github.com/tfsmith/tfsmith/generator/internal/model"

func (in *inferrer) markSecrets() {
	for _, r := range in.resources {
		r.overrides = append(r.overrides, hiding(r.built.LikelySecrets())...)
	}
}

func (in *inferrer) builtResources() (all []*model.Resource) {
	for _, r := range in.resources {
		all = append(all, r.built)
	}
	return all
}

func hiding(secrets []model.LikelySecret) (all overrides) {
	for _, secret := range secrets {
		all = append(all, override{path: secret.Path, setting: "sensitive: true"})
	}
	return all
}
