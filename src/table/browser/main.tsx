import { render } from 'preact';
import type { PageData } from '../data.js';
import { Live } from './live.js';
import { ReplayPage } from './replay.js';
import './page.css';
import './table.css';
import './cards.css';

const { setting, games, opensAt = '' }: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const root = document.body.appendChild(document.createElement('div'));
render(games ? <ReplayPage setting={setting} games={games} opensAt={opensAt} /> : <Live setting={setting} />, root);
