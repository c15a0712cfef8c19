import scene

from kit.staging import offer

offer(scene)
