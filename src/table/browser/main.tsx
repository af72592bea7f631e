import { render } from 'preact';
import type { PageData } from '../data.js';
import { watchGestures } from './input.js';
import { Live } from './live.js';
import { ReplayPage } from './replay.js';
import './page.css';
import './table.css';
import './cards.css';

const { games, ...data }: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const root = document.body.appendChild(document.createElement('div'));
watchGestures();
render(games ? <ReplayPage {...data} games={games} /> : <Live setting={data.setting} />, root);
