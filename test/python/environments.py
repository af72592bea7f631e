"""test/command/commands/env.test.ts runs these, in a folder that has the plugins and the run that they name."""

import copy
import csv
import json
import os
import pickle
import resource
import sys
import unittest
import warnings
from unittest import mock

import gymnasium
import numpy as np
from gymnasium import wrappers
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from go_boom import DECK
from go_boom.env import SECTIONS, GoBoomEnv, GoBoomError, GoBoomVectorEnv

TABLE = {"players": 3, "variant": "double-deck+turned-up:target=50"}


def last_legal(masks):
    return 51 - masks[..., ::-1].argmax(-1)


def play(env, seed=None):
    """One episode: its observations, its rewards and its last info."""
    observation, info = env.reset(seed=seed)
    observations, rewards, is_over = [], [], False
    while not is_over:
        observations.append(observation)
        observation, reward, is_over, _, info = env.step(last_legal(info["action_mask"]))
        rewards.append(reward)
    return observations, rewards, info


class Environments(unittest.TestCase):
    def test_gymnasium_accepts_it(self):
        with gymnasium.make("GoBoom-v0") as env, warnings.catch_warnings():
            warnings.simplefilter("error")
            warnings.filterwarnings("ignore", "An illegal action")
            check_env(env.unwrapped)

    def test_an_episode_is_a_game_of_a_run_and_a_bot_sees_the_same(self):
        with open("run/games.csv") as games, open("seen.jsonl") as seen:
            rows, seen = list(csv.DictReader(games)), [json.loads(line) for line in seen]
        with GoBoomEnv("./moody.py", **TABLE) as env:
            for deal in range(4):
                observations, rewards, info = play(env, 7 if deal == 0 else None)
                game = 3 * deal + info["seat"]
                seats = rows[3 * game :][:3]
                own = seats[info["seat"]]
                self.assertEqual(own["strategy"], "watcher")
                self.assertEqual([int(row["total"]) for row in seats], info["totals"].tolist())
                self.assertEqual(rewards, [0] * (len(rewards) - 1) + [float(own["win"]) - float(own["loss"])])
                self.assertEqual([one.tolist() for one in observations], seen[game])
                self.assertTrue(all(one in env.observation_space for one in observations))

    def test_a_vector_plays_the_games_of_single_ones(self):
        options = {"opponents": ["./moody.py", "random"], "reward": "margin", "players": 3}
        envs = GoBoomVectorEnv(3, variant="winner-collects", **options)
        self.addCleanup(envs.close)
        observations, info = envs.reset(seed=10)
        episodes = [[([], [])] for _ in range(3)]
        were_over = np.zeros(3, bool)
        while min(map(len, episodes)) < 3:
            after, rewards, are_over, _, info = envs.step(last_legal(info["action_mask"]))
            self.assertFalse(rewards[were_over].any())
            for index in np.flatnonzero(~were_over):
                episodes[index][-1][0].append(observations[index])
                episodes[index][-1][1].append(rewards[index])
                episodes[index] += [([], [])] * int(are_over[index])
            observations, were_over = after, are_over
        with GoBoomEnv(variant="winner-collects", **options) as env:
            for index in range(3):
                for number, episode in enumerate(episodes[index][:2]):
                    *single, info = play(env, None if number else 10 + index)
                    np.testing.assert_equal(episode, single)
                    totals = info["totals"]
                    self.assertAlmostEqual(sum(episode[1]), (3 * totals[info["seat"]] - totals.sum()) / 2)
        some, _ = envs.reset(seed=10, options={"reset_mask": np.array([False, True, False])})
        np.testing.assert_equal(some, [observations[0], episodes[1][0][0][0], observations[2]])

    def test_mistakes_and_faults(self):
        with self.assertRaisesRegex(ValueError, 'Did you mean "random"'):
            GoBoomEnv("randon")
        with GoBoomEnv("./touchy.mjs", variant="standard:rounds=100") as env:
            self.assertRaises(ResetNeeded, env.step, 0)
            observation, _ = env.reset(seed=1)
            self.assertRaisesRegex(ValueError, "from 0 to 51", env.step, 52)
            self.assertAlmostEqual(observation[SECTIONS["rounds_left"]].item(), 10, 5)
            with self.assertRaisesRegex(GoBoomError, r"(?s)threw Error: enough.*round 2.*touchy\.mjs:2"):
                play(env)
            np.testing.assert_equal(env.reset(seed=1)[0], observation)
        with GoBoomEnv("./hasty.mjs") as env, self.assertRaisesRegex(GoBoomError, "onRoundEnd returned a promise"):
            play(env)
        self.assertRaises(ChildProcessError, os.waitpid, -1, os.WNOHANG)

    def test_wrappers_and_vector_classes(self):
        for mode in ("sync", "async", "vector_entry_point"):
            plain = gymnasium.make_vec("GoBoom-v0", 2, mode, render_mode="ansi", variant="single-round")
            envs = wrappers.vector.RecordEpisodeStatistics(wrappers.vector.NormalizeReward(plain))
            _, info = envs.reset(seed=3)
            self.assertRegex(envs.render()[1], r"Seat \d, you: total 0, cards 7.*\n(.*\n)+Hand: (\w+ ){6}\w+\nLegal: ")
            while "episode" not in info:
                info = envs.step(last_legal(info["action_mask"]))[-1]
            self.assertIn("greedy-shed", info["opponents"][0])
            envs.close()
        made = gymnasium.make("GoBoom-v0", render_mode="ansi_list", variant="single-round")
        with wrappers.RecordEpisodeStatistics(wrappers.FrameStackObservation(made, 2)) as env:
            _, rewards, info = play(env, 1)
            self.assertEqual(info["episode"]["l"], len(rewards))
            self.assertIn("The game is over.", env.render()[-1])

    def test_opponents_are_drawn_as_a_field_is(self):
        with open("pool/games.csv") as games:
            labels = [row["strategy"] for row in csv.DictReader(games)]
        with GoBoomEnv(["random", "card-counter"], 3) as env:
            for deal in range(8):
                info = env.reset(seed=None if deal else 7)[1]
                seated = [f"field:{label}" if label else "greedy-shed" for label in info["opponents"]]
                self.assertEqual(seated, labels[3 * (3 * deal + info["seat"]) :][:3])
        with GoBoomEnv(["random", "card-counter"], 2) as env:
            self.assertEqual(len({env.reset(seed=seed)[1]["opponents"] for seed in range(40)}), 4)

    def test_an_illegal_action(self):
        def first_step(env):
            mask = env.reset(seed=1)[1]["action_mask"]
            return env.step(mask.argmin())

        with GoBoomEnv() as env, warnings.catch_warnings(record=True) as told:
            warnings.simplefilter("always")
            for _ in range(2):
                observation, reward, is_over, _, info = first_step(env)
                self.assertEqual((reward, is_over, info["loss"], info["illegal_action"]), (-1, True, 1, True))
            self.assertEqual((len(told), observation.any()), (1, False))
        with GoBoomEnv(reward="margin") as env, self.assertWarns(UserWarning):
            self.assertEqual(first_step(env)[1], -(100 + 4 * (54 + 30 + 1)))
        with GoBoomEnv(on_illegal="first-legal") as env:
            replaced = first_step(env)[0]
            np.testing.assert_equal(replaced, env.step(env.reset(seed=1)[1]["action_mask"].argmax())[0])
        with GoBoomEnv(on_illegal="raise") as env:
            self.assertRaisesRegex(ValueError, "is not legal", first_step, env)
            np.testing.assert_equal(replaced, env.step(env.action_masks().argmax())[0])
        self.assertRaisesRegex(ValueError, '"lose" or "first-legal"', GoBoomEnv, on_illegal="skip")

    def test_a_copy_goes_on_as_its_original(self):
        envs = GoBoomVectorEnv(3, ["./moody.py", "random"], reward="margin")
        info = envs.reset(seed=5)[1]
        for _ in range(300):
            info = envs.step(last_legal(info["action_mask"]))[-1]
        copies = [copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))]
        for _ in range(60):
            actions = last_legal(info["action_mask"])
            *_, info = stepped = envs.step(actions)
            for other in copies:
                np.testing.assert_equal(other.step(actions), stepped)
        for one in (envs, *copies):
            one.close()
        with GoBoomEnv() as env, copy.deepcopy(env) as unstarted:
            np.testing.assert_equal(unstarted.reset(seed=2), env.reset(seed=2))

    def test_odd_callers(self):
        resource.setrlimit(resource.RLIMIT_NOFILE, (2048, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
        held = [os.open(os.devnull, os.O_RDONLY) for _ in range(1100)]
        envs = GoBoomVectorEnv(2, "./which.py", move_timeout=float("inf"))
        for descriptor in held:
            os.close(descriptor)
        envs.reset(seed=1)
        self.assertRaisesRegex(ValueError, "reset_mask", envs.reset, options={"reset_mask": np.array([2])})
        envs.close()
        here = os.getcwd()
        os.chdir("run")
        with mock.patch.dict(os.environ, PATH=os.path.join(here, "only-node")):
            envs.reset(seed=1)
        os.chdir(here)
        envs.close()
        with open("which.txt") as which:
            self.assertEqual(which.read(), sys.executable)
        self.assertRaises(ChildProcessError, os.waitpid, -1, os.WNOHANG)

    def test_the_documented_layout(self):
        with open(os.path.join(os.path.dirname(__file__), "../../docs/reference/environment.md")) as page:
            cells = [[cell.strip(" `") for cell in line.split("|")] for line in page if line.startswith("| `")]
        rows = [row for row in cells if row[2].isdigit()]
        ends = np.cumsum([int(row[2]) for row in rows])
        listed = {row[1]: slice(end - int(row[2]), end) for row, end in zip(rows, ends)}
        self.assertEqual(listed, SECTIONS)
        self.assertEqual(DECK[13 * 2 + 12 - 2], "QH")


unittest.main()
