"""test/command/commands/env.test.ts runs these, in a folder that has the plugins and the run that they name."""

import csv
import json
import os
import unittest
import warnings

import gymnasium
import numpy as np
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
            observation, info = env.reset(seed=1)
            self.assertRaisesRegex(ValueError, "from 0 to 51", env.step, 52)
            self.assertAlmostEqual(observation[SECTIONS["rounds_left"]].item(), 10, 5)
            self.assertTrue(env.step(info["action_mask"].argmin())[4]["illegal_action"])
            with self.assertRaisesRegex(GoBoomError, r"(?s)threw Error: enough.*round 2.*touchy\.mjs:2"):
                play(env)
            np.testing.assert_equal(env.reset(seed=1)[0], observation)
        with GoBoomEnv("./hasty.mjs") as env, self.assertRaisesRegex(GoBoomError, "onRoundEnd returned a promise"):
            play(env)
        self.assertRaises(ChildProcessError, os.waitpid, -1, os.WNOHANG)

    def test_the_documented_layout(self):
        with open(os.path.join(os.path.dirname(__file__), "../../docs/reference/environment.md")) as page:
            cells = [[cell.strip(" `") for cell in line.split("|")] for line in page if line.startswith("| `")]
        listed = {
            row[1]: slice(int(row[2]), int(row[2]) + int(row[3]))
            for row in cells
            if row[2].isdigit() and row[3].isdigit()
        }
        self.assertEqual(listed, SECTIONS)
        self.assertEqual(DECK[13 * 2 + 12 - 2], "QH")


unittest.main()
